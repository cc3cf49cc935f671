"""One file for each algorithm: its options, its search as the textbook has it, and its conventions in words."""
