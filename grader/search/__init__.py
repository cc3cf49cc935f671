"""One file per algorithm: pure functions from a tree to a record of the search."""
