game:
  name: states
  start: home
  repeated: 0
  states:
    home: {moves: {wait: away, quit: lost}}
    away: {moves: {back: home, yield: won}, estimate: 1}
    lost: {utility: -3}
    won: {utility: 5}
questions:
  a: {ask: value}
  b: {ask: line}
