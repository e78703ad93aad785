import json

import pytest

from tui.storage.settings import HintMode, Settings, SettingsFile


def test_two_copies_keep_each_others_changes(home):
    one, two = SettingsFile(home), SettingsFile(home)
    one.update(hints=HintMode.FULL)
    one.remember_setup("nim", {"a": 1})
    two.remember_setup("coins", {"b": 2})
    current = SettingsFile(home).current
    assert current.hints is HintMode.FULL
    assert set(current.setups) == {"nim", "coins"}


def test_a_flag_lasts_for_one_run(home):
    store = SettingsFile(home)
    store.override(theme="light")
    store.update(numbers=True)
    assert SettingsFile(home).current == Settings(numbers=True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_edited_on_windows_is_read(tmp_path, encoding):
    (tmp_path / "settings.json").write_text('{\r\n"theme": "Light ", "shrink": "big"}', encoding=encoding)
    store = SettingsFile(tmp_path)
    assert store.current == Settings(theme="light")
    assert ["shrink" in notice for notice in store.notices] == [True]


@pytest.mark.parametrize("damage", [b'{"theme": "li', b"[]", b"\xff\x00\x80", b"[" * 100_000], ids=range(4))
def test_a_damaged_file_is_set_aside(tmp_path, damage):
    for number in (1, 2):
        (tmp_path / "settings.json").write_bytes(damage)
        store = SettingsFile(tmp_path)
        store.update(theme="light")
        kept = tmp_path / f"settings.json.damaged-{number}"
        assert kept.read_bytes() == damage
        assert str(kept) in store.notices[0]


def test_a_newer_file_is_left_untouched(tmp_path):
    text = json.dumps({"version": 99, "theme": "light"})
    (tmp_path / "settings.json").write_text(text)
    store = SettingsFile(tmp_path)
    store.update(numbers=True)
    assert (tmp_path / "settings.json").read_text() == text
    assert ["newer" in notice for notice in store.notices] == [True]


def test_an_unusable_folder_is_reported_once(tmp_path):
    (tmp_path / "file").touch()
    store = SettingsFile(tmp_path / "file" / "home")
    store.update(theme="light")
    store.update(numbers=True)
    assert store.current == Settings(theme="light", numbers=True)
    assert len(store.notices) == 1


def test_a_change_that_a_brief_reader_blocks_is_written_later(home, monkeypatch):
    """Windows will not replace a file that another program has open."""

    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    store = SettingsFile(home)
    with monkeypatch.context() as patch:
        patch.setattr("tui.storage.settings.write_whole", refuse)
        store.update(theme="light")
        store.remember_setup("nim", {"a": 1})
    store.flush()
    assert SettingsFile(home).current == Settings(theme="light", last_game="nim", setups={"nim": {"a": 1}})
