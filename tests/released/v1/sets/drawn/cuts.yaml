algorithm: {name: alphabeta, prune_on_equality: true}
tree: [[1..20, 1..20, 1..20], [1..20, 1..20, 1..20], [1..20, 1..20, 1..20]]
variants: {distinct: true, pruned: 2, unique_move: true, exposes: [direction]}
questions:
  a: {ask: value}
  b: {ask: pruned, points: 2}
