"""The text of an SGF file, each of whose games may name its own character set in CA."""

import re
from itertools import pairwise

import webencodings

from games.records.decoding import decoded, encoding_of, is_certain
from games.records.sgf_syntax import GAME_START

_GAME_START = re.compile(GAME_START.pattern.encode(), re.IGNORECASE)
# The second byte of a Chinese or Japanese character may look like a bracket or an escape. So CA is
# searched for: the properties before it cannot be parsed until it is known.
_CA = re.compile(rb"[;\]]\s*+CA\s*+\[([\w:. -]{1,40})\]", re.IGNORECASE)
# A CA that could be read as ASCII is not in any of these.
_IMPOSSIBLE = ("utf-16le", "utf-16be", "replacement", "x-user-defined")


def text_by_games(data: bytes) -> tuple[str, str | None]:
    """Return the file's text, and the encoding of the games with no true CA if that is a guess."""
    starts = [start.start() for start in _GAME_START.finditer(data)]
    games = [data[start:end] for start, end in pairwise([0, *starts, len(data)])]
    declared = [_as_declared(game) for game in games]
    # Together, since a name or two is little to tell an encoding by.
    undeclared = b"".join(game for game, text in zip(games, declared, strict=True) if text is None)
    encoding = encoding_of(undeclared)
    texts = [
        game.decode(encoding, errors="replace") if text is None else text
        for game, text in zip(games, declared, strict=True)
    ]
    return decoded("".join(texts)), None if is_certain(encoding, undeclared) else encoding


def _as_declared(game: bytes) -> str | None:
    """Return a game's text in the character set that it names, or None if that does not read it."""
    label = _CA.search(game)
    charset = webencodings.lookup(label[1].decode()) if label else None
    if charset is None or charset.name in _IMPOSSIBLE:
        return None
    try:
        return game.decode(charset.codec_info.name)
    except UnicodeDecodeError:
        return None
