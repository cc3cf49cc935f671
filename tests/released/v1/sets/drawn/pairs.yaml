players: [Ann, Ben]
ties: left
tree: {Ann: [{Ben: [{leaf: [0..9, 0..9]}, {leaf: [0..9, 0..9]}]}, {Ben: [{leaf: [0..9, 0..9]}, {leaf: [0..9, 0..9]}]}]}
questions:
  a: {ask: value}
