"""Games in which stones are placed on a graph of cells to connect its sides."""
