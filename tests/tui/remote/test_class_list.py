"""A class list is read as spreadsheets save it, and each pupil keeps their code."""

from dataclasses import replace

import pytest

pytest.importorskip("termios")

from games.errors import GameError
from tests.support.ssh import new_key, serving, visiting
from tui.remote.guests import GuestBook
from tui.remote.server.class_list import enrol, names_in
from tui.remote.server.roster import Roster
from tui.remote.server.slips import slips_page


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lee\nZoë Ng\n",
        "Name\n\n Ada  Lee \nZoe\u0308 Ng",
        "Class 7b,,\n,,\nID,Student name,E-mail\n1,Ada Lee,a@example.org\n2,Zoë Ng,z@example.org\n,,\n",
        "sep=;\nSurname;First name;Year\nLee;Ada;7\nNg;Zoë;7\n",
        'Name\tVorname\n"Lee"\t"Ada"\nNg\tZoë\n',
        "Ada,Lee\nZoë,Ng\n",
    ],
)
def test_the_same_class_is_found_in_each_layout(text):
    assert names_in(text, "it") == ["Ada Lee", "Zoë Ng"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name\nAda\nBo\nADA\n", "Lines 2 and 4 of it both have 'ADA'"),
        ("1,Ada\n2,Bo\n", "Put the heading Name"),
        ("Ada,a@example.org\n", "Put the heading Name"),
        ("Name\n", "it has 0"),
        ("x" * 61, "over 60 characters"),
    ],
)
def test_an_unclear_list_is_refused(text, cause):
    with pytest.raises(GameError, match=cause):
        names_in(text, "it")


def test_a_pupil_keeps_their_code_through_changes_of_the_list(home):
    first = enrol(["Ada", "Bo"], home)
    assert set(enrol(["Cy", "Ada"], home)) & set(first) == {next(iter(first))}
    assert enrol(["Bo", "Ada"], home) == first
    assert (home / "class.json").stat().st_mode & 0o077 == 0


def test_a_new_spelling_does_not_silently_cost_a_pupil_their_work(home):
    first = enrol(["Sofia Kovalevskaya", "Bo"], home)
    with pytest.raises(GameError, match=r"Sofya Kovalevskaya.*Sofia Kovalevskaya"):
        enrol(["Sofya Kovalevskaya", "Bo"], home)
    assert enrol(["Sofia Kovalevskaya", "Bo"], home) == first
    assert len(set(enrol(["Sofya Kovalevskaya", "Bo"], home, all_are_new=True)) - set(first)) == 1
    enrol(["Bo"], home)
    assert len(enrol(["Sofia Kovalevska", "Bo"], home)) == 2


def test_a_name_that_was_corrected_at_the_desk_can_be_corrected_in_the_list(home):
    [(code, bob)] = enrol(["Bbo Jones"], home).items()
    GuestBook(home).sign(bob)
    Roster(home).rename(bob.id, "Bob Jones")
    for spelling in ("Bbo Jones", "Bob Jones", "Bob Jones"):
        assert enrol([spelling], home) == {code: replace(bob, name="Bob Jones")}


def test_a_damaged_file_of_codes_is_not_overwritten(home):
    enrol(["Ada"], home)
    (home / "class.json").write_text("{")
    with pytest.raises(GameError, match="damaged"):
        enrol(["Ada"], home)
    assert (home / "class.json").read_text() == "{"


def test_each_slip_has_its_own_code_and_a_name_as_text(home):
    pupils = enrol(["<i>Ada", "Bo"], home)
    slips = slips_page(pupils, "ssh", "https://a.example/").split("<section>")[1:]
    assert [[code for code in pupils if code in slip] for slip in slips] == [[code] for code in pupils]
    assert "&lt;i&gt;Ada" in slips[0] and "<svg" in slips[0]


async def test_a_listed_key_goes_by_its_comment(home, tmp_path):
    key = new_key()
    (tmp_path / "keys").write_text(f'from="127.0.0.1" {key.export_public_key().decode().strip()} Zoë Ng\n')
    flags = "--authorized-keys", str(tmp_path / "keys")
    async with serving(*flags) as server, visiting(server.port, "user", key) as guest:
        await guest.sees("Heap games")
        assert [guest.name for guest in GuestBook(home / "hosting").everyone()] == ["Zoë Ng"]
