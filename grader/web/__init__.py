"""The answer sheet, on screen and on paper, and the server that checks it."""
