"""What both doors need in order to listen."""

import errno
import ipaddress
import os

from games.errors import GameError


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def cannot_listen(error: OSError, port: int, flag: str) -> GameError:
    advice = f" Choose another with {flag}." if error.errno in (errno.EADDRINUSE, errno.EACCES) else ""
    cause = os.strerror(error.errno) if advice and error.errno else error.strerror
    return GameError(f"Cannot listen on port {port}: {cause}.{advice}")
