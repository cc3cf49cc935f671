game: {name: nim, heaps: [1, 2], last_move: loses, to_move: min, symmetry: true}
questions:
  a: {ask: moves}
