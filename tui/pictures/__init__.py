"""Positions as pictures for slides: real shapes, written as SVG or TikZ."""
