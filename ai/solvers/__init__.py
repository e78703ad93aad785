"""Exact search and tables. Whatever these report is proved."""
