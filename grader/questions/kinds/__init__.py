"""One file per `ask`: its options, key, shape, wording and feedback."""
