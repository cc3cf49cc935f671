algorithm: expectimax
tree: [[1..20, 1..20], [1..20, 1..20]]
questions:
  a: {ask: value}
