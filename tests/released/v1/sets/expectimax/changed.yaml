algorithm: expectimax
tree: [[-50, 50], [1, 3], [-5, 15]]
questions:
  a: {ask: value}
  b: {ask: move, node: B}
