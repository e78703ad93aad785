"""Files in older encodings, and SGF's CA."""

from pathlib import Path

import pytest

from games.records import RecordError, read_record, write_record
from games.records.decoding import decoded
from games.records.formats import games_in

FILES = Path(__file__).parents[2] / "data" / "records"


def names(record):
    return [who.name for who in record.players]


def game(charset, name):
    return f"(;FF[4]GM[11]CA[{charset}]SZ[5]PB[{name}];B[a1])\n"


@pytest.mark.parametrize(
    ("file", "number", "players"),
    [
        ("superset.sgf", 1, ["王小喆", "李明"]),
        ("alias.sgf", 1, ["試験太郎", "見本花子"]),
        ("mixed-charsets.sgf", 1, ["Łukasz", "李雷"]),
        ("mixed-charsets.sgf", 2, ["René", "Bob"]),
    ],
)
def test_each_game_is_read_in_the_character_set_that_it_names(file, number, players):
    record = read_record((FILES / file).read_bytes(), number)
    assert (names(record), record.omissions) == (players, ())


def test_a_guess_is_told():
    record = read_record((FILES / "no-ca.sgf").read_bytes())
    assert names(record) == ["Ольга Тестова", "Иван Примеров"]
    assert "Windows-1251" in record.omissions[0]


def test_what_is_no_guess_is_not_told():
    record = read_record(b"Round 1\n" + (FILES / "alias.sgf").read_bytes())
    assert record.omissions == read_record(write_record(record, "json").encode()).omissions == ()


def test_a_game_does_not_inherit_a_character_set():
    data = game("ISO-8859-7", "Νίκος").encode("iso8859-7") + (FILES / "no-ca.sgf").read_bytes()
    assert [names(reading())[0] for reading in games_in(data)] == ["Νίκος", "Ольга Тестова"]


@pytest.mark.parametrize(("charset", "name"), [("Shift_JIS", "ゾ表"), ("Big5", "也許"), ("GBK", "廬乗")])
def test_half_a_character_is_no_bracket_and_no_escape(charset, name):
    text = f"(;PB[{name}]GM[11]CA[{charset}]SZ[5];B[a1])" + game(charset, name)
    assert [names(reading())[0] for reading in games_in(text.encode(charset))] == [name, name]


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_again_as_unicode_keeps_a_stale_ca(saved_as):
    assert names(read_record(game("ISO-8859-1", "René").encode(saved_as)))[0] == "René"


@pytest.mark.parametrize("charset", ["UTF-8", "UTF-16", "punycode", "ISO-2022-KR", "nonsense"])
def test_a_ca_that_cannot_be_true_counts_as_none(charset):
    record = read_record(game(charset, "Ольга Тестова").encode("cp1251"))
    assert names(record)[0] == "Ольга Тестова"
    assert record.omissions


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('title = "Домашняя работа"\ntext = "Кто выигрывает?"\n', "cp1251"),
        ('title = "Εργασία για το σπίτι"\ntext = "Ποιος κερδίζει;"\n', "cp1253"),
        (
            'title = "今週の宿題です"\ntext = "先手と後手のどちらが勝ちますか。理由も書いてください。"\n',
            "cp932",
        ),
        ("a1 b2\n" * 50_000 + "Łukasz\n", "utf-8"),
        ("~{ab~} +AGE-", "ascii"),
    ],
    ids=["Russian", "Greek", "Japanese", "late", "signs"],
)
def test_any_text_is_decoded(text, encoding):
    assert decoded(text.encode(encoding)) == text


def test_a_binary_file_is_called_so():
    with pytest.raises(RecordError, match="not plain text"):
        read_record(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
