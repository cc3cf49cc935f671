title: Monte Carlo
tree: [[1, 0], [0, 1], [1, 1]]
algorithm: {name: mcts, select: {ucb1: 1}}
questions:
  counts: {ask: counts, iterations: 4}
  scores: {ask: ucb1, iterations: 4}
  path: {ask: selection, iteration: 5}
  final: {ask: final_move, iterations: 6}
