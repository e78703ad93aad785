"""The two pages: the form for signing in, and the one that holds the terminal."""

from html import escape
from importlib.resources import files

from tui.remote.guests import LONGEST_NAME
from tui.remote.server.authentication import Authentication

_HEAD = """\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-visual">
<title>combi-tui</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/static/xterm.css">
<link rel="stylesheet" href="/static/arcade.css">
"""
_NAME = '<label>{label}<input name="name" value="{name}" maxlength="{longest}" autocomplete="off"></label>'
_SECRET = '<label>{label}<input name="secret" type="{kind}" autocomplete="off" autocapitalize="none"></label>'


def sign_in_page(authentication: Authentication, complaint: str = "", name: str = "") -> str:
    """Return a form that asks only for what this server admits by."""
    name_field = _NAME.format(label="Your name", name=escape(name), longest=LONGEST_NAME)
    if authentication.open:
        teacher = _SECRET.format(label="The teacher's code", kind="password")
        fields = f"{name_field}<details><summary>I am the teacher</summary>{teacher}</details>"
    elif authentication.passcode is None:
        fields = _SECRET.format(label="Your code", kind="password")
    elif authentication.pupils:
        fields = _SECRET.format(label="Your code, or the class passcode", kind="password")
        fields += name_field.replace("Your name", "Your name, if you give the passcode", 1)
    else:
        fields = name_field + _SECRET.format(label="The class passcode", kind="password")
    return (
        f'{_HEAD}<form class="card" method="post" action="/sign-in"><h1>combi-tui</h1>{fields}'
        f'<p role="alert">{escape(complaint)}</p><button>Play</button></form></html>'
    )


def arcade_page(name: str) -> str:
    body = files(__package__).joinpath("static/arcade.html").read_text(encoding="utf-8")
    return _HEAD + body.replace("{name}", escape(name))
