"""What is built on analyses: reviews, matches, proofs, trees, puzzles and the calculator."""
