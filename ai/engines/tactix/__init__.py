"""Tac-Tix, from tables of every subset of the counters."""
