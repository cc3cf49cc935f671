title: Chance and players
players: [Ann, Benedict]
tree:
  Ann:
    - {chance: [{leaf: [1, 9]}, {leaf: [5, 1]}], p: [1/4, 3/4]}
    - {Benedict: [{leaf: [2, 2]}, {leaf: [7, 1]}]}
questions:
  pair: {ask: value}
  pairs: {ask: values}
