questions:
  a: {ask: custom, text: "Is \"$\\alpha\" a bound?", answer: yes}
  b: {ask: custom, text: "When is there a cut?", answer: a >= b}
  c: {ask: custom, text: "What is $\beta$ at first?", options: [inf, 0, None of the above], answer: inf}
