"""The base classes from which each game's puzzles are made and proved. They also serve by themselves."""
