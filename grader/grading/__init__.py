"""Keys and submissions to results; marks by a person; class statistics."""
