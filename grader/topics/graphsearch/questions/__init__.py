"""The kinds of question about a graph."""
