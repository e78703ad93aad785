"""What a teacher has set at the desk, kept so that it outlasts a restart."""

import json
from dataclasses import dataclass, field
from typing import Self

from games.records import Record, read_record, write_record
from games.text import plain
from games.timeline import Timeline
from tui.remote.guests import tidy_name
from tui.remote.messages import LONGEST_NOTICE

VERSION = 1


@dataclass
class Switches:
    """The desk's settings, as they are stored in `desk.json`."""

    hints_off: bool = False
    removed: dict[str, str] = field(default_factory=dict)
    """The name of each guest who is kept out, by id."""
    notice: str = ""
    position: Timeline | None = None
    """The last position that was sent to everyone."""

    def stored(self) -> str:
        position = None if self.position is None else write_record(Record(self.position), "json")
        return json.dumps({"version": VERSION, **vars(self), "position": position})

    @classmethod
    def restored(cls, text: bytes) -> Self:
        """Read what `stored` wrote. Raises ValueError, KeyError, TypeError or AttributeError if it cannot."""
        stored = json.loads(text)
        if stored["version"] != VERSION:
            raise ValueError("it comes from a newer version")
        return cls(
            hints_off=bool(stored["hints_off"]),
            removed={id: tidy_name(name) for id, name in stored["removed"].items()},
            notice=plain(stored["notice"], LONGEST_NOTICE),
            position=None if stored["position"] is None else read_record(stored["position"]).timeline,
        )
