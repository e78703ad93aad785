"""Homework: its file, the proof of its questions, the marks, and the table at which it is done."""
