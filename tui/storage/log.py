"""A small rotating log, so that a fault leaves a trace."""

import logging
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

MOST_BYTES = 200_000


class _Log(RotatingFileHandler):
    """A rotating log that makes its folder when it is first written."""

    def _open(self) -> TextIOWrapper:
        Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
        return super()._open()

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """Ignore a failure to write, which would otherwise be printed all over the screen."""


def keep_log(folder: Path) -> Path:
    """Send every warning and error to a file, which is made when the first one comes."""
    path = folder / "errors.log"
    handler = _Log(path, maxBytes=MOST_BYTES, backupCount=1, encoding="utf-8", errors="replace", delay=True)
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(name)s: %(message)s", force=True)
    return path
