"""What every analyser is made of: its question, its limits, its cache and its answer."""
