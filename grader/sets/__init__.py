"""A problem set: its settings, its problems, and each student's own version."""
