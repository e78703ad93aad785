"""What is good: theory, solvers, search and the computer players."""
