"""Search in a graph of states, from breadth-first search to A*."""
