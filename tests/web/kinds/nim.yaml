title: Nim
game: {name: nim, heaps: [3], take: [1, 2]}
questions:
  tree: {ask: game_tree}
  values: {ask: values}
  move: {ask: move}
  line: {ask: line}
