"""Games played on a grid of squares."""
