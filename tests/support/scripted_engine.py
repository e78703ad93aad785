"""A GTP engine that does as its arguments say at each genmove, and logs what it hears and who it is."""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path


def command(log, *deeds):
    return shlex.join([sys.executable, "-I", "-S", __file__, str(log), *deeds])


def still_running(log):
    import psutil

    pids = [int(it[4:]) for it in Path(log).read_text().splitlines() if it.startswith("pid ")]
    running = []
    for pid in pids:
        try:
            running += [pid] * (psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
        except psutil.NoSuchProcess:
            continue
    return running


def main(log, *deeds):
    def note(line):
        with Path(log).open("a") as file:
            print(line, file=file)

    child = subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL)
    note(f"pid {os.getpid()}\npid {child.pid}")
    for line in sys.stdin:
        note(line.strip())
        reply = ""
        if line.startswith("genmove"):
            reply = deeds[min(Path(log).read_text().count("genmove"), len(deeds)) - 1]
        if reply == "die":
            return
        while reply in ("hang", "flood"):
            time.sleep(600) if reply == "hang" else print("x" * 999, end="")
        print(f"chatter\n= {reply}\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
