"""The manual's examples and commands run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from games.flags import Parser
from tui.cli import main
from tui.homework.file import read_homework

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_example_runs():
    result = doctest.testfile(str(ROOT / "docs" / "python.md"), False, optionflags=doctest.ELLIPSIS)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]


class ReachedError(Exception):
    """The command was understood, and would now take over the terminal or the port."""


def commands_of(page):
    blocks = re.findall(r"```(sh|text)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    prompts = {"sh": "^", "text": r"^\$ "}
    return [it for kind, block in blocks for it in re.findall(prompts[kind] + "combi-tui (.*)", block, re.M)]


@pytest.mark.parametrize("page", list(filter(commands_of, PAGES)), ids=lambda page: page.name)
def test_the_commands_run_in_order(page, tmp_path, home, monkeypatch, capsys):
    def reach(*arguments, **options):
        raise ReachedError

    monkeypatch.chdir(tmp_path)
    # A block that begins with a file's name is that file. Plug-ins are installed, as their page says to.
    for text, name in re.findall(
        r"```\w+\n(# (\w+\.(?:py|toml))\n.*?)```", page.read_text(encoding="utf-8"), re.S
    ):
        (home / "plugins").mkdir(parents=True, exist_ok=True)
        for folder in (tmp_path, home / "plugins"):
            (folder / name).write_text(text, encoding="utf-8")
    monkeypatch.setattr("tui.commands.play.open_arcade", reach)
    for command in commands_of(page):
        command, _, output = command.partition(" | ")[0].partition(" > ")
        words = shlex.split(command, comments=True)
        if words[0] == "play":
            with pytest.raises(ReachedError):
                main(words)
        elif words[0] == "serve" or "gtp:" in command:
            with monkeypatch.context() as patched, pytest.raises(ReachedError):
                parse = Parser.parse_args
                patched.setattr(Parser, "parse_args", lambda *it, parse=parse: reach(parse(*it)))
                main(words)
        else:
            assert main(words) == 0, capsys.readouterr().err
        printed = capsys.readouterr().out
        if output:
            Path(output).write_text(printed, encoding="utf-8")


def test_the_homework_example_is_sound():
    example = re.search(r"```toml\n(.*?)```", (ROOT / "docs/teaching.md").read_text(encoding="utf-8"), re.S)
    assert len(read_homework(example[1], "example").exercises) == 1
