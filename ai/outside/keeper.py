"""Runs an engine, passes it commands, and ends it with all that it started once its own input closes.

That happens however the program that wanted the engine has ended, even if it was killed.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def main(command: list[str]) -> None:
    try:
        engine = subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0, start_new_session=True)
    except OSError as error:
        print(f"? {error.strerror}\n", flush=True)
        return
    # The reader must see the end of the output as soon as the engine dies.
    os.close(sys.stdout.fileno())
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        while engine.stdin and (data := os.read(sys.stdin.fileno(), 4096)):
            with suppress(OSError):
                engine.stdin.write(data)
    finally:
        with suppress(OSError):
            if sys.platform == "win32":
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(engine.pid)], check=False)
            else:
                os.killpg(engine.pid, signal.SIGKILL)
        engine.wait()


if __name__ == "__main__":
    main(sys.argv[1:])
