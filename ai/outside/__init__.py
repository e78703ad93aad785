"""Other programs as players, through the Go Text Protocol."""
