"""Analyses, values and trees as Rich text, for the screens and the commands alike."""
