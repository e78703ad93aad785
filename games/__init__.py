"""The rules of the games: what is legal, and nothing about what is good."""
