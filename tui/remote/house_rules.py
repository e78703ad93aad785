"""What a host allows."""

from dataclasses import dataclass


@dataclass(frozen=True)
class HouseRules:
    """The server's limits. docs/hosting.md says which of them have flags."""

    hints: bool = True
    guests: int = 40
    engines: int = 1
    login_seconds: float = 60
    idle_seconds: float = 30 * 60
    stored_games: int = 500
    shared_games: int = 5
    """Offers and unfinished games against other guests, for each guest."""
    request_seconds: float = 60
    """Engine time for one request."""
    calculation_seconds: float = 15
    engine_bytes: int = 1 << 30
    break_seconds: float = 8
    """The pause between the games of a tournament, to see how the last one ended."""
    grace_seconds: float = 60
    """The wait for someone who is missing: for a first move, a round, or their return after a restart."""

    @property
    def cache_bytes(self) -> int:
        """The memory for an engine's tables and trees. The rest is for libraries and running searches."""
        return self.engine_bytes * 3 // 8

    @property
    def logins(self) -> int:
        """Connections that may be logging in at once: a whole class, and room for second tries."""
        return self.guests + 60
