title: A tree of numbers
text: MAX moves **first**, and `a<b and b>c` is only text.
tree: [[[3, 5], [6, 9]], [[1, 2], [0, -1]]]
algorithm: alphabeta
questions:
  root: {ask: value}
  move: {ask: move}
  moves: {ask: moves}
  line: {ask: line}
  visited: {ask: visited}
  arrivals: {ask: visited, unit: nodes}
  entry: {ask: trace, fields: [alpha_in, beta_in]}
  bounds: {ask: bounds, node: B, after: L2}
  order: {ask: order, goal: most_pruned}
  why: {ask: text, rubric: Mentions the quokka.}
