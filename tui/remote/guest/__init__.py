"""The app that runs for one guest."""
