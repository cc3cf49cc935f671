"""A problem file's tree, rules and game, read into a `TreeProblem`."""
