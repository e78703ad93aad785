"""Start an installed `combi-tui` from an empty folder, and go from its menu into a game."""

import os
import sys
import tempfile

from tests.support.terminal import Terminal

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        with Terminal(command=[sys.argv[1]], COMBI_TUI_HOME=folder, PYTHONPATH="") as terminal:
            steps = [
                ("", "Heap games"),
                ("?", "How to play"),
                ("?", "Heap games"),
                ("s", "Preset"),
                ("\r", "You are winning"),
            ]
            for key, text in steps:
                terminal.send(key)
                terminal.wait_for(text)
            terminal.send("q")
            assert terminal.wait_for_exit() == 0
    print("The installed wheel starts and plays.")
