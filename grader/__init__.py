"""An autograder for game-tree homework."""
