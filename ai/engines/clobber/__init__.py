"""The Clobber engine: values of regions, an exact solver and a tree search."""
