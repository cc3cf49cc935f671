"""Problems whose numbers are drawn for each student, and the signed id of a draw."""
