"""A search as one student went through it, so that a slip costs once."""
