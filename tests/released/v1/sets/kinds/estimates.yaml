rules: {coin: (min + max)/2}
tree:
  max:
    - {estimate: 7, coin: [3, 12]}
    - {estimate: 5, chance: [{name: low, leaf: -inf}, 2/3], p: [0, 1]}
questions:
  a: {ask: value, algorithm: {depth: 1}}
  b: {ask: value, mistakes: [{answer: 12, message: The coin is not MAX., credit: 0.5}]}
