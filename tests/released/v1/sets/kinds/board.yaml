game: {name: tic-tac-toe, symmetry: true, depth: 2, utilities: {win: 9, loss: -9}}
questions:
  a: {ask: values}
