"""One module per command, named after it, that defines `command`."""
