"""The types of answer that only questions about graphs need."""
