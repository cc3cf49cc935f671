"""The tree, its node rules and names, and the games that unfold to one."""
