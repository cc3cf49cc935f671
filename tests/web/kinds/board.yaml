title: A board
game: {name: tic-tac-toe, board: [xox, oo., .x.], to_move: x}
questions:
  count: {ask: count, of: visited_nodes}
  values: {ask: values}
