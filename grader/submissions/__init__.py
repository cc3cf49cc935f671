"""Files, archives and platform downloads to submissions; the rules of a set."""
