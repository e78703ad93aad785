"""Whole plug-ins, which `combi-tui plugin --example` prints."""
