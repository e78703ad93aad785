"""Practice that follows the player: rated puzzles, their own mistakes again, and how they are doing."""
