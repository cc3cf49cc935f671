"""One file for each `ask`: its options, key, type of answer, wording and feedback."""
