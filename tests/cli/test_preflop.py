import re
import shlex
import signal

import pandas as pd
import pytest
from pypdf import PdfReader

import pushfold
from pushfold.cards import HANDS


def test_one_hand_is_a_sentence(cli):
    first = cli("preflop", "--stack", 25, "--after", "SB raise", "--hand", "9h8h").out.split("\n")[
        0
    ]
    assert first.startswith("98s, BB against SB's raise to 2: call.")
    assert re.search(r"folding costs \d\.\d\d bb", first, re.I)


def test_plays_within_the_error_are_called_close(cli):
    decision = pushfold.solve_preflop([15, 15]).decision("SB")
    for hand, gains in decision.gain.items():
        second, best = sorted(gains)[-2:]
        if max(decision.frequency[hand]) == 1 and 0.005 < best - second < decision.gain_error:
            assert (
                " is close (0.0"
                in cli("preflop", "--stack", 15, "--seat", "SB", "--hand", hand).out
            )
            return
    pytest.fail("no hand is close")


def test_a_decision_has_its_shares_ranges_grid_and_error(cli):
    out = cli("preflop", "--stacks", "25,14,20", "--after", "BTN raise=40%", "--seat", "BB").out
    assert re.search(r"As given, BTN first in raises to 2 with (39|40)\.", out)
    assert "by the opening ranking" in out
    assert re.search(r"^  call \d+\.\d%: \w", out, re.M)
    assert out.count("  32o") == 1
    assert "a perfect opponent wins" in out


def test_an_assumed_range_is_printed(cli):
    out = cli("preflop", "--stack", 25, "--after", "SB raise 9", "--hand", "AJo").out
    assert re.search(r"SB seldom raises to 9 here, so it is taken to hold \d+% of hands: \w", out)


def test_json(cli):
    found = cli(
        "preflop", "--stacks", "20,20,20", "--ante", 0.1, "--after", "SB limp", "--json"
    ).json
    [asked] = [each for each in found["decisions"] if each["name"] == found["asked"]]
    assert asked["line"] == [
        {"seat": 0, "action": "fold", "to": None},
        {"seat": 1, "action": "call", "to": 1},
    ]
    assert asked["actions"] == [
        {"action": "check", "to": None},
        {"action": "raise", "to": 3},
        {"action": "all-in", "to": 19.9},
    ]
    assert list(asked["frequency"]) == list(asked["gain"]) == list(HANDS)
    widths = [pushfold.read_range(text).percent for text in asked["ranges"]]
    assert widths == pytest.approx(asked["percent"], abs=0.01)
    assert len({each["name"] for each in found["decisions"]}) == len(found["decisions"])


def test_out(cli, tmp_path):
    question = ("preflop", "--stack", 12, "--after", "SB limp", "--out", "x")
    assert cli(*question).status == cli(*question).status == 0
    picture, table, book = (
        next((tmp_path / "x").glob(f"*.{kind}")) for kind in ("png", "csv", "pdf")
    )
    assert picture.stat().st_size > 10_000
    assert "BB against SB's limp" in PdfReader(book).pages[0].extract_text()
    totals = (
        pd.read_csv(table, dtype={"hand": str}).groupby(["decision", "hand"])["frequency"].sum()
    )
    assert totals.to_numpy() == pytest.approx(1, abs=1e-6)


@pytest.mark.parametrize(
    "words",
    [
        ("--stack", 15, "--sizes", "open=1.5"),
        ("--stack", 15, "--after", "BB raise"),
        ("--stacks", "0.3,0.3"),
        ("--stack", 15, "--payouts", "50,50"),
        ("--stack", 15, "--ranking", "best"),
        ("--stack", 15, "--all-in-or-fold", "--after", "SB limp"),
    ],
)
def test_a_refusal_touches_no_file(cli, tmp_path, words):
    run = cli("preflop", *words, "--out", "x")
    assert (run.status, run.out, list(tmp_path.iterdir())) == (2, "", [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "asked"),
    [
        ("--stack 15 --seat SB --hand A5s", "SB"),
        (
            "--stacks 4000,3000,5000 --big-blind 200 --ante 25 --open BTN=40% --seat BB",
            "BB:BTN-raise2",
        ),
        ("--stacks 5,30,30 --payouts $65,$35 --seat SB --facing BTN --lock BTN=30%", "SB:BTN"),
    ],
)
def test_nash_gives_the_command_for_the_best_play(cli, question, asked):
    exact = cli("nash", *question.split(), "--json").json
    assert exact["preflop_command"] in cli("nash", *question.split()).out
    found = cli(*shlex.split(exact["preflop_command"])[1:], "--json").json
    assert found["asked"] == asked
    for key in ("blinds", "payoffs", "hand"):
        assert found[key] == exact[key]
    assert [seat["stack"] for seat in found["seats"]] == [seat["stack"] for seat in exact["seats"]]


@pytest.mark.parametrize("question", ["--stack 5", "--stack 20 --seat BB --facing SB"])
def test_nash_gives_none_where_its_two_plays_are_all_that_count(cli, question):
    assert "pushfold preflop" not in cli("nash", *question.split()).out


@pytest.mark.slow
def test_long_work_shows_progress_and_stops_on_ctrl_c(start):
    process = start("preflop", "--players", 9, "--stack", 25)
    assert any("Solving the round" in line for line in process.stderr)
    process.send_signal(signal.SIGINT)
    _, errors = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "Traceback" not in errors
