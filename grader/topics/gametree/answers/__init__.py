"""The types of answer that name nodes or draw a tree."""
