"""Proofs by virtual connections, for the games in which exactly one side connects."""
