"""The shapes that an answer can have: read, compare, share out marks."""
