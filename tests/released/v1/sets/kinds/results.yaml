levels: [max]
tree: [[_, _], [_, _]]
algorithm: {name: mcts, select: {ucb1: 2}, start: expanded, expand: all, results: [20, 10, 0, 14]}
questions:
  a: {ask: counts, iterations: 4}
