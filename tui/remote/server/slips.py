"""A page of slips to print and cut, each with one pupil's code."""

from collections.abc import Mapping
from html import escape

import segno

from tui.remote.guests import Guest

_STYLE = """
body { font: 11pt/1.4 sans-serif; display: grid; grid-template-columns: 1fr 1fr; margin: 1em; }
section { display: flex; gap: 1em; justify-content: space-between; border: 1px dashed #777; padding: 1em;
  break-inside: avoid; overflow-wrap: anywhere; }
h2 { font-size: 13pt; margin: 0; } p { margin: 0.3em 0; }
b { font: bold 16pt monospace; white-space: nowrap; }
svg { flex: none; }
"""


def slips_page(pupils: Mapping[str, Guest], ssh_command: str, web_address: str) -> str:
    """Return the HTML. A QR code holds the address alone, and never a pupil's code."""
    if web_address:
        ways = f"<p>Open {escape(web_address)}</p><p>or run {escape(ssh_command)}</p>"
        picture = segno.make(web_address, micro=False).svg_inline(scale=3)
    else:
        ways, picture = f"<p>Run {escape(ssh_command)}</p>", ""
    slips = (
        f"<section><div><h2>{escape(pupil.name)}</h2>{ways}<p>Your code: <b>{code}</b></p>"
        f"<p>Keep it to yourself.</p></div>{picture}</section>"
        for code, pupil in pupils.items()
    )
    head = '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n<title>Codes for combi-tui</title>'
    return "\n".join([head, f"<style>{_STYLE}</style>", *slips, "</html>\n"])
