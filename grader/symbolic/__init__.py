"""Numbers, formulas and conditions: parse, compare, print. Knows nothing of trees."""
