"""What people touch: the screens and the command line."""
