tree: [_, _, _]
algorithm: {name: mcts, wins_for: mover, start: {A: 37/100, L1: 60/79, L2: 1/10, L3: 2/11}}
questions:
  a: {ask: selection, algorithm: {select: {ucb1: 1.4}}}
