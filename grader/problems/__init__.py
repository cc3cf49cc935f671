"""A problem file, its questions and their keys, whatever its topic."""
