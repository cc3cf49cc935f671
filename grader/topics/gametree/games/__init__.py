"""Games that are given by their rules, and how they unfold to a tree."""
