"""The Go Text Protocol, as Hex programs speak it."""
