"""An earlier revision of this repository as a contestant, exported by git and run in its own process."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from ai.study.match import Effort
from benchmarks.contestants import Contestant, Ours
from games.game import AnyGame, Move
from games.timeline import Timeline

_REPOSITORY = Path(__file__).resolve().parents[1]
_PLAYER_SCRIPT = Path(__file__).with_name("revision_player.py")


class MissingRevisionError(Exception):
    """Git or the revision is not there, as in a source archive or a shallow clone."""


class EarlierEngine(Contestant):
    """It gets its rival's time limit, or more if the rival has used more CPU time than it has."""

    def __init__(self, process: "subprocess.Popen[str]", rival: Ours, seed: int) -> None:
        super().__init__(seed)
        self._process, self._rival = process, rival
        self._games_played = 0

    def move(self, timeline: Timeline) -> Move:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        seconds = max(self._rival.seconds, self._allowance(self._rival, self._rival.seconds))
        request = [self._games_played, timeline.played, seconds, self._next_seed()]
        print(json.dumps(request), file=requests, flush=True)
        if not (answer := answers.readline()):
            raise RuntimeError("The earlier revision's engine has stopped.")
        move, cpu_seconds, examined = json.loads(answer)
        self.effort += Effort(1, cpu_seconds, examined)
        return str(move)

    def end_game(self, timeline: Timeline) -> None:
        self._games_played += 1


@contextmanager
def earlier_engine(revision: str, game: AnyGame, rival: Ours, seed: int) -> Iterator[EarlierEngine]:
    with TemporaryDirectory() as folder:
        _export(revision, folder)
        command = [sys.executable, "-P", str(_PLAYER_SCRIPT), game.key, str(game.settings["size"])]
        environment = os.environ | {"PYTHONPATH": folder}
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
        ) as process:
            yield EarlierEngine(process, rival, seed)


def _export(revision: str, folder: str) -> None:
    command = ["git", "archive", "--format=zip", "--end-of-options", revision, "ai", "games"]
    try:
        archive = subprocess.run(command, cwd=_REPOSITORY, capture_output=True, check=True).stdout
    except OSError as error:
        raise MissingRevisionError("It needs git, which did not start.") from error
    except subprocess.CalledProcessError as error:
        raise MissingRevisionError("This copy has no git history that holds it.") from error
    ZipFile(BytesIO(archive)).extractall(folder)
