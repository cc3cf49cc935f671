"""The types of answer. Each is read, compared with its key, remarked on and written."""
