import os

PATIENCE = float(os.environ.get("COMBI_TUI_PATIENCE", "120"))
"""How many seconds a test waits for a screen. A cold machine compiles meanwhile."""
