"""The notation for games and their values, which the calculator and the playable sums both read."""
