"""The decision tree: its nodes, their marks, its size and the lines that strategies take."""
