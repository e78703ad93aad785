"""Whole tournaments among scripted guests."""

import csv
import io
import json
from collections import Counter
from itertools import combinations, groupby
from pathlib import Path
from random import Random

import pytest

from games.catalog import create
from games.game import Side
from games.records.clock import Clock
from games.records.record import Defeat
from tests.support.club import Room
from tui.cli import main
from tui.remote.messages import (
    Ask,
    BeginTournament,
    Doing,
    EndTournament,
    Lobby,
    Notice,
    Remove,
    SharedView,
    SitOut,
    Wish,
)
from tui.remote.server.pairing import next_round
from tui.remote.server.tournament import Pairing, Round, Tournament
from tui.remote.standings import Format, Standings, System

ONE_MOVE = Format(create("nim", heaps="1"), Clock.of("1+0"))


def paired_out(system, count, rounds, seed=0):
    rng, names = Random(seed), {f"p{it}": f"p{it}" for it in range(count)}
    tournament = Tournament("t", ONE_MOVE._replace(system=system, games=1), names)
    while len(tournament.rounds) < rounds and (round := next_round(tournament, rng.sample([*names], count))):
        for pairing in round.pairings:
            pairing.scores.append(rng.choice((0, 1)))
        tournament.rounds.append(round)
    return tournament, [it for round in tournament.rounds for it in round.pairings]


def leads(pairings):
    lead = Counter(it.first for it in pairings)
    lead.subtract(it.second for it in pairings)
    return lead.values()


@pytest.mark.parametrize("count", range(2, 12))
def test_a_round_robin_has_everyone_meet_once_in_the_fewest_rounds_with_even_starts(count):
    tournament, pairings = paired_out(System.ROUND_ROBIN, count, 99)
    assert sorted(sorted((it.first, it.second)) for it in pairings) == sorted(
        map(sorted, combinations(tournament.names, 2))
    )
    assert len(tournament.rounds) == count - 1 + count % 2
    assert max(map(abs, leads(pairings))) <= 1


@pytest.mark.parametrize(("count", "seed"), [(count, seed) for count in (7, 16, 31) for seed in range(3)])
def test_a_swiss_repeats_no_pairing_and_no_bye_and_matches_like_with_like(count, seed):
    tournament, pairings = paired_out(System.SWISS, count, 4, seed)
    assert len({frozenset((it.first, it.second)) for it in pairings}) == 4 * (count // 2)
    assert max(map(tournament.byes, tournament.names)) == count % 2
    assert max(map(abs, leads(pairings))) <= 2
    last = tournament.rounds.pop()
    gaps = [abs(tournament.points(it.first) - tournament.points(it.second)) for it in last.pairings]
    assert sum(gaps) <= 5


@pytest.mark.parametrize("count", [5, 6])
def test_a_small_swiss_never_pairs_itself_into_extra_byes(count):
    for seed in range(40):
        tournament, pairings = paired_out(System.SWISS, count, 4, seed)
        assert len(pairings) == 4 * (count // 2)
        assert max(map(tournament.byes, tournament.names)) == count % 2


def test_ties_are_broken_as_stated():
    rounds = [
        Round([Pairing("a", "b", [1]), Pairing("c", "d", [1])], ["e"]),
        Round([Pairing("a", "c", [1]), Pairing("e", "b", [0])], ["d"]),
    ]
    rows = Tournament("t", ONE_MOVE._replace(games=1), {it: it for it in "abcde"}, rounds).ranking()
    assert [(it.rank, it.name, it.points, *it.tie_breaks) for it in rows] == [
        (1, "a", 2, 2, 2),
        (2, "b", 1, 3, 1),
        (2, "c", 1, 3, 1),
        (4, "d", 1, 2, 1),
        (4, "e", 1, 2, 1),
    ]


def tie_breaks(rounds, games=1, **more):
    names = {name: name for name in "abc"}
    tournament = Tournament("t", ONE_MOVE._replace(games=games), names, rounds, **more)
    return {row.name: row.tie_breaks for row in tournament.ranking()}


@pytest.mark.parametrize("games", [1, 2])
def test_a_bye_is_a_win_against_a_dummy_with_ones_own_points_up_to_half_of_all(games):
    won = [1] * games
    rounds = [
        Round([Pairing("a", "b", won)], ["c"]),
        Round([Pairing("a", "c", won)], ["b"]),
        Round([Pairing("b", "c", won)], ["a"]),
    ]
    # With one game, a has 3 points, b has 2 and c has 1, so their dummies have 1.5, 1.5 and 1.
    expected = {"a": (2 + 1 + 1.5, 2 + 1 + 1.5), "b": (3 + 1.5 + 1, 1.5 + 1), "c": (1 + 3 + 2, 1)}
    assert tie_breaks(rounds, games) == {
        name: (buchholz * games, sonneborn * games**2) for name, (buchholz, sonneborn) in expected.items()
    }


def test_an_opponent_who_leaves_for_good_counts_as_drawing_the_rest():
    rounds = [Round([Pairing("a", "b", [1])], []), Round([Pairing("a", "c", [0])], [])]
    assert tie_breaks(rounds) == {"a": (0.5 + 1, 0.5), "b": (1 + 0, 0), "c": (1 + 1, 1)}


def test_a_round_that_is_cut_short_adds_no_dummy():
    first = Round([Pairing("a", "b", [1])], ["c"])
    assert tie_breaks([first, Round([Pairing("a", "c")], ["b"])], over=True) == tie_breaks([first])


def longest_run(tournament):
    starts = (
        [pairing.first == player for pairing in tournament.pairings(player)] for player in tournament.names
    )
    return max(len(list(run)) for sides in starts for _, run in groupby(sides))


@pytest.mark.parametrize(("count", "rounds"), [(4, 3), (5, 5), (6, 4), (7, 5), (8, 5), (11, 7), (16, 7)])
def test_a_swiss_gives_nobody_one_side_three_times_running(count, rounds):
    for seed in range(20):
        tournament, pairings = paired_out(System.SWISS, count, rounds, seed)
        assert longest_run(tournament) <= 2
        assert len(pairings) == rounds * (count // 2)


def test_a_file_of_format_1_opens_whole_and_its_next_round_breaks_every_run():
    stored = Path(__file__).with_name("streak.json").read_bytes()
    for seed in range(20):
        tournament = Tournament.restored(stored)
        assert json.loads(tournament.stored()) == json.loads(stored) | {"held": False}
        round = next_round(tournament, Random(seed).sample(list(tournament.names), 8))
        tournament.rounds.append(round)
        assert len(round.pairings) == 4
        for player in tournament.names:
            assert len({pairing.first == player for pairing in list(tournament.pairings(player))[-3:]}) == 2


def begun(folder, *names, **format):
    room = Room(folder, "teacher", *names)
    room.say("teacher", BeginTournament(ONE_MOVE._replace(**format)))
    room.wait(8)
    return room


def play_what_is_due(room):
    for name in room.members:
        view = room.latest(name, SharedView)
        if view and view.state.result is None and view.side is Side.FIRST:
            room.move(name, "a-1")


def points(room):
    return {it.name: it.points for it in room.latest("teacher", Standings).rows}


def test_two_games_a_pairing_cancel_the_first_moves_advantage_and_survive_a_kill_at_every_step(home, capsys):
    names = ["=ann", "bob", "cy", "di"]
    room = begun(home / "hosting", *names, system=System.ROUND_ROBIN)
    for _ in range(20):
        play_what_is_due(room)
        before = points(room)
        room.time += 9999
        room.restart("teacher", *names)
        assert points(room) == before
        room.wait(8)
    assert room.latest("teacher", Standings).over
    assert points(room) == dict.fromkeys(names, 3)
    assert main(["serve", "--export-standings", "-"]) == 0
    heading, *rows = csv.reader(io.StringIO(capsys.readouterr().out))
    assert heading[:5] == ["rank", "name", "guest", "points", "Sonneborn-Berger"]
    assert {(it[0], it[1], it[3]) for it in rows} == {("1", it, "3") for it in ("'=ann", *names[1:])}


def test_a_result_that_was_stored_with_the_game_alone_counts_once(tmp_path, monkeypatch):
    room = begun(tmp_path, "ann", "bob", games=1, rounds=1)
    with monkeypatch.context() as patch:
        patch.setattr("tui.remote.server.director.store", lambda path, text: False)
        play_what_is_due(room)
    for _ in range(2):
        room.restart("teacher")
        assert sorted(points(room).values()) == [0, 1]


def test_a_bye_scores_a_latecomer_joins_and_those_missing_are_left_out(tmp_path):
    room = begun(tmp_path, "ann", "bob", "cy", games=1, rounds=3)
    [idle] = [it for it in ("ann", "bob", "cy") if not room.latest(it, SharedView)]
    assert "bye" in room.latest(idle, Notice).text
    room.arrive("di", "ed")
    room.say("ed", SitOut())
    play_what_is_due(room)
    gone = min({"ann", "bob", "cy"} - {idle})
    room.leave(gone)
    room.wait(59)
    assert "di" not in points(room)
    room.wait(1)
    rows = {it.name: it.rounds for it in room.latest("teacher", Standings).rows}
    assert (rows[idle][0], rows["di"][0], rows[gone][1], "ed" in rows) == ("bye", "-", "-", False)


def test_no_first_move_is_a_forfeit_and_so_is_being_removed(tmp_path):
    room = begun(tmp_path, "ann", "bob")
    first, second = (it.name for it in room.latest("ann", SharedView).state.seats)
    for wish in (Wish.HINTS, Wish.TAKE_BACK):
        room.say(first, Ask(room.latest(first, SharedView).table, wish))
        assert "tournament game has no" in room.latest(first, Notice).text
    room.wait(60)
    assert room.latest(second, SharedView).state.defeat is Defeat.FORFEIT
    room.wait(8)
    room.say("teacher", Remove(first))
    room.wait(0)
    assert points(room) == {first: 0, second: 2}


def test_one_runs_at_a_time_and_the_teacher_can_end_it(tmp_path):
    room = begun(tmp_path, "ann", "bob")
    room.say("teacher", BeginTournament(ONE_MOVE))
    assert "End it first" in room.latest("teacher", Notice).text
    room.say("teacher", EndTournament())
    play_what_is_due(room)
    assert points(room) == {"ann": 0, "bob": 0}
    room.say("teacher", BeginTournament(ONE_MOVE._replace(games=1)))
    room.restart("teacher")
    assert room.latest("teacher", Standings).format.games == 1


def test_a_guest_at_a_board_hears_only_that_a_tournament_ends_and_catches_up_on_leaving_it(tmp_path):
    room = begun(tmp_path, "ann", "bob", "cy", "di", games=1, rounds=2)
    room.say("ann", Doing("Nim", at_board=True))
    before = room.latest("ann", Standings)
    play_what_is_due(room)
    assert room.latest("ann", Standings) == before
    assert not any(it.mine for it in room.latest("ann", Lobby).listings)
    room.say("ann", Doing("Nim"))
    assert room.latest("ann", Standings) == room.latest("bob", Standings) != before
    assert room.latest("ann", Lobby).listings == ()
    room.say("ann", Doing("Nim", at_board=True))
    room.wait(8)
    play_what_is_due(room)
    assert room.latest("teacher", Standings).status == "All 2 rounds are played"
    room.wait(8)
    assert room.latest("ann", Standings).over


def test_a_round_that_is_cut_short_gives_no_bye_and_shows_no_loss(tmp_path):
    room = begun(tmp_path, "ann", "bob", "cy", games=1, rounds=2)
    room.say("teacher", EndTournament())
    assert {(it.points, it.rounds) for it in room.latest("teacher", Standings).rows} == {(0, ("-",))}


def held_up(folder, go_away, **format):
    """A tournament of three, in which the player who had the first bye has gone, and that player."""
    room = begun(folder, "ann", "bob", "cy", games=1, **format)
    [away] = [name for name in ("ann", "bob", "cy") if not room.latest(name, SharedView)]
    go_away(room, away)
    play_what_is_due(room)
    room.wait(9999)
    return room, away


def sit_out(room, name):
    room.say(name, SitOut())


@pytest.mark.parametrize("system", System)
@pytest.mark.parametrize(("go_away", "come_back"), [(Room.leave, Room.arrive), (sit_out, sit_out)])
def test_a_tournament_waits_for_a_player_who_is_away(tmp_path, system, go_away, come_back):
    room, away = held_up(tmp_path, go_away, system=system)
    room.wait(9999)
    warnings = [
        heard for heard in room.heard["teacher"] if isinstance(heard, Notice) and "waits" in heard.text
    ]
    assert [f"waits for {away}." in warning.text for warning in warnings] == [True]
    room.restart(*room.members)
    room.wait(9999)
    standings = room.latest("teacher", Standings)
    assert (standings.over, standings.awaited) == (False, (away,))
    come_back(room, away)
    for _ in range(3):
        room.wait(8)
        play_what_is_due(room)
    standings = room.latest("teacher", Standings)
    assert standings.over
    assert [sorted(row.rounds)[-1] for row in standings.rows] == ["bye"] * 3
    assert [len(row.rounds) for row in standings.rows] == [3] * 3


@pytest.mark.parametrize("decision", [lambda away: EndTournament(), Remove])
def test_the_teacher_decides_not_to_wait(tmp_path, decision):
    room, away = held_up(tmp_path, Room.leave, system=System.ROUND_ROBIN)
    room.say("teacher", decision(away))
    room.wait(8)
    standings = room.latest("teacher", Standings)
    assert (standings.over, standings.awaited, sum(points(room).values())) == (True, (), 1)


def test_a_round_robin_that_is_complete_waits_for_nobody(tmp_path):
    room = begun(tmp_path, "ann", "bob", games=1, system=System.ROUND_ROBIN)
    play_what_is_due(room)
    room.leave("ann")
    room.wait(60)
    assert room.latest("teacher", Standings).over
