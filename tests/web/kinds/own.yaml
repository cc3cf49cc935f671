title: No tree
questions:
  one: {ask: custom, text: Which search can skip leaves?, options: [minimax, alpha-beta], answer: alpha-beta}
  several: {ask: custom, options: [order, depth, colour], answer: [order, depth]}
  formula: {ask: custom, text: "How many leaves has a tree of branching *b* and depth 2?", answer: b*b}
  condition: {ask: custom, text: When does a MAX node with value v cut under the bound b?, answer: v >= b}
