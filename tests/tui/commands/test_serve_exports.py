"""`serve --export-*` replaces no file unasked."""

import codecs

import pytest

from tui.cli import main
from tui.commands import serve


@pytest.fixture
def kept(tmp_path):
    path = tmp_path / "kept.csv"
    path.write_text("last term")
    return path


def test_a_file_is_replaced_only_with_force(kept, capsys):
    assert main(["serve", "--export-csv", str(kept)]) == 2
    assert "Add --force" in capsys.readouterr().err
    assert kept.read_text() == "last term"
    assert main(["serve", "--export-csv", str(kept), "--force"]) == 0
    assert kept.read_bytes().startswith(codecs.BOM_UTF8 + b"name,guest,")
    assert b"\r\r" not in kept.read_bytes()


@pytest.mark.parametrize("flag", ["--export-homework", "--export-standings"])
def test_a_file_is_kept_when_there_is_nothing_to_export(kept, flag):
    assert main(["serve", flag, str(kept), "--force"]) == 2
    assert kept.read_text() == "last term"


@pytest.mark.parametrize(("second", "reason"), [("kept.csv", "already exists"), ("new.csv", "the same file")])
def test_nothing_is_written_if_one_name_is_refused(kept, monkeypatch, capsys, second, reason):
    monkeypatch.setattr(serve, "_standings", lambda folder: "place,name\r\n")
    new = kept.with_name("new.csv")
    assert main(["serve", "--export-csv", str(new), "--export-standings", str(kept.with_name(second))]) == 2
    assert reason in capsys.readouterr().err
    assert not new.exists()
