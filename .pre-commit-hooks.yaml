- id: grader-validate
  name: grader validate
  description: Check game-tree problem files against the exact solver.
  entry: grader validate
  language: python
  files: \.ya?ml$
  exclude: (^|/)\.
