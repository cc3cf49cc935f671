algorithm: expectimax
tree: {max: [{chance: [-50, 50]}, {chance: [1, 3]}]}
questions:
  a: {ask: value}
