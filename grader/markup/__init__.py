"""A TA's Markdown with its math and images, and the program's own formulas, as HTML, LaTeX or plain text."""
