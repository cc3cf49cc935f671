title: A tree with X
parameters: {X: real}
tree: [[3, 12, 8], [X, 4, 6], [14, 5, 2]]
algorithm: alphabeta
questions:
  values: {ask: values}
  cuts: {ask: pruned}
  move: {ask: move, given: X != 3}
  range: {ask: range, when: {pruned: L5}}
  possible: {ask: possible, when: {move: D}}
  certain: {ask: certain, when: {value: ">= 3"}}
  construct: {ask: construct, when: {move: C}}
  never: {ask: construct, when: {move: D}}
