"""The review page, on which a TA marks by hand."""
