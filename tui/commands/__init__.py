"""One file for each subcommand, each with a `run(words)`."""
