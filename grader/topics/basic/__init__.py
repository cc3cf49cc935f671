"""The questions that any problem may ask: `custom`, with the TA's key, and `text`, marked by a person."""
