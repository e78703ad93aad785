"""The course's exercises. Each is drawn from a pattern, and its answer is proved."""
