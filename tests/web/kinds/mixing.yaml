parameters: {p: 0 <= p <= 1}
trees:
  Coins: {min: [{chance: [1, -1], p: [p, 1-p]}, {chance: [-2, 4], p: [p, 1-p]}]}
  Plain: [[3, 5], [2, 9]]
questions:
  best: {ask: optimum, tree: Coins, over: p, goal: max}
  cuts: {ask: pruned, tree: Plain, algorithm: alphabeta}
