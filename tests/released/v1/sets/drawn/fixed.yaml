tree: [[3, 12], [2, 4]]
questions:
  a: {ask: value}
