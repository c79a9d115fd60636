import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import typer.main
from PIL import Image
from pypdf import PdfReader

import pushfold
from pushfold.cli.commands import app

# A good use of each command, which between them give every option that takes a value.
GOOD = [
    "breakeven --call 10% --hand ATo --stack 10 --ante 0.1 --bb-ante 1 --small-blind 0.5 "
    "--big-blind 1 --ranking equity",
    "range 10% --ranking equity",
    "equity AA KK --board 2c3d4h --dead 5s --seed 1 --ranking equity",
    "call AsKs --against QQ --board 2c3d4h --pot 10 --bet 5 --to-call 4 --ranking equity",
    "call --equity 35% --stacks 30,9 --ante 0.1 --bb-ante 1 --small-blind 0.5 --big-blind 1",
    "bluff --pot 3 --bet 1 --value 20% --value-combos 12 --bluffs 10%",
    "icm --stacks 5,3,2 --payouts 50,30,20 --big-blind 1",
    "nash --stacks 10,8 --ante 0.1 --bb-ante 1 --small-blind 0.5 --big-blind 1 --payouts 2,1 "
    "--lock SB=40% --seat BB --facing SB --hand A5s --ranking equity",
    "nash --players 2 --stack 10 --limp SB=40% --verify --deals 1000 --seed 1 --format pio",
    "nash --stack 15 --open SB=40% --open-size 2.5 --call-scale 0.7",
    "nash --stack 9 --payouts 5,3,2 --left 9 --average 20 --bounties 1 --field-bounty 2 "
    "--bounty-cash 50%",
    "nash --stack 8 --payouts 5,3,2 --field 10,20",
]
WRONG = ["text", "-5", "nan", "inf", "1e999", "1" * 5000, "@missing.txt", "1,,0", "\x1b[2J"]


@pytest.mark.slow
@pytest.mark.parametrize("command", GOOD, ids=lambda command: command[:18])
def test_every_option_refuses_every_wrong_value(cli, command, tmp_path):
    words = command.split()
    assert cli(*words).status == 0
    for place in (n + 1 for n, word in enumerate(words) if word.startswith("--")):
        for wrong in WRONG if words[place - 1] != "--verify" else ():
            run = cli(*words[:place], wrong, *words[place + 1 :])
            assert (run.status, run.out) == (2, ""), (words[place - 1], wrong)
            assert "Error" in run.err
            assert len(run.err) < 600
            assert "\x1b" not in run.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("breakeven --call AA --stack 0", "'0' must be more than zero"),
        ("breakeven --call AA --hand AK", "AKs"),
        ("breakeven --call AA --small-blind 50", "--big-blind"),
        ("bluff --pot 0 --bet 1", "pot"),
        ("call --equity 35 --pot 1 --bet 1", "35% or 0.35"),
        ("call --equity 35% --pot 1", "--bet"),
        ("call --equity 35% --pot 1 --bet 1 --to-call 2", "more than the bet"),
        ("call AA --against KK --equity 35% --pot 1 --bet 1", "--against"),
        ("call --equity 35% --stacks 9,9 --pot 1", "--pot"),
        ("call --equity 35% --stacks 9,1", "nothing to call"),
        ("icm --stacks 5,000,3,000 --payouts 1", "'000'"),
        ("icm --stacks 1,500,2,500 --payouts 1", "2 amounts or 4"),
        ("icm --stacks 5,3,2 --payouts 1,50,75", "rise"),
        ("nash --stacks 10", "2 to 10"),
        ("nash --stacks 10,10 --stack 10", "either"),
        ("nash --stacks 10,10 --players 3", "has 2 stacks"),
        ("nash --stacks 50000,20000", "--big-blind"),
        ("nash --stack 10 --seat CO", "SB, BB"),
        ("nash --stack 10 --facing BB", "Nobody has a decision"),
        ("nash --players 4 --stack 10 --seat BB", "BB:CO"),
        ("nash --players 4 --stack 10 --seat CO --facing SB", "act before"),
        ("nash --stack 10 --lock BB=AA --lock BB:SB=KK", "twice"),
        ("nash --stack 10 --lock BB", "BB:SB=10%"),
        ("nash --stack 10 --deals 5000", "--verify"),
        ("nash --players 4 --stack 10 --limp CO=9% --limp BTN=9%", "use preflop"),
        ("nash --stack 10 --open BB=25%", "big blind cannot open"),
        ("charts headsup", "Did you mean 'heads-up'"),
        ("charts --paper a5", "a4, letter"),
    ],
)
def test_refusals_say_what_to_mend(cli, command, named):
    run = cli(*command.split())
    assert run.status == 2
    assert named in run.err


def test_json_keys(cli):
    def keys(command):
        return cli(*command.split(), "--json").json

    hand = keys("breakeven --call none --stack 5bb")["hands"]["AA"]
    assert hand == {
        "call_combos": 0,
        "call_probability": 0,
        "equity": None,
        "break_even_bb": None,
        "gain_bb": 1.5,
    }
    assert {"text": "AA", "combos": 6, "hands": {"AA": 1}}.items() <= keys("range AA").items()
    assert {"equity", "win", "tie"} <= set(keys("equity AA KK")["players"][1])
    call = keys("call AA --against KK --pot 1 --bet 1")
    assert {"required_equity", "equity", "ev", "tupac_estimate"} <= set(call)
    assert {"name", "combos", "equity"} <= set(call["groups"][0])
    assert set(keys("call --against KK --stacks 9,9")["hands"]["AA"]) == {"equity", "ev"}
    assert keys("bluff --pot 3 --bet 1")["call_frequency"] == 0.75
    assert keys("icm --stacks 1,1 --payouts 6,4")["equities"] == [5, 5]
    nash = keys("nash --stacks 1000,1000 --big-blind 100")
    assert (nash["unit"], nash["converged"], nash["seats"][1]["stack"]) == ("bb", True, 10)
    caller = nash["decisions"][1]
    assert (caller["seat"], caller["all_in"], len(caller["frequency"]), len(caller["gain"])) == (
        1,
        [0],
        169,
        169,
    )


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (
            "breakeven --call 66+,AT+,A8s+ --hand ATo",
            ["99", "91.92%", "8.08%", "35.50%", "60.55 bb"],
        ),
        ("breakeven --call perfect --hand AA", ["any stack"]),
        ("breakeven --call 10%", ["Sklansky-Chubukov", "55+, A8s+, ATo+"]),
        ("range 10% --ranking equity", ["equity ranking"]),
        ("equity AsAc KhKd", ["81.26%", "81.06%", "0.38%"]),
        ("equity QQ+ TT+", ["65.05%", "Equity, in percent"]),
        ("call --equity 18% --pot 700 --bet 650", ["You risk 650 to win 1,350", "-290", "fold"]),
        ("call AKo --against 10% --stacks 30,9", ["You risk 8 to win 10", "44.4%", "TUPAC"]),
        ("call --against 10% --stacks 30,9", ["Call with"]),
        ("bluff --pot 1 --bet 1 --value 90%", ["too little air"]),
        ("nash --stack 20", ["40.2%", "21.7%", "-0.1832", "pushfold preflop"]),
        ("nash --stack 10 --seat SB --hand 72o", ["72o, SB first in: fold. Moving all-in costs"]),
        ("nash --stack 10 --lock BB=10%", ["Sklansky-Chubukov", "Over equilibrium"]),
        ("nash --stacks 9,8,7,6 --payouts 5,3,2 --explain", ["Prize before", "need with prizes"]),
        ("nash --stacks 9,8,7 --seat BB --facing BTN,SB", ["BB against BTN and SB"]),
        ("nash --stacks 0.3,9", ["nobody a decision"]),
        ("charts --list", ["heads-up", "9-max", "bluffing"]),
        ("--version", [pushfold.__version__]),
    ],
)
def test_text_for_people(cli, command, said):
    run = cli(*command.split())
    assert run.status == 0
    assert run.out.isascii()
    assert "\x1b" not in run.out
    assert [words for words in said if words not in run.out] == []


def test_the_grid_has_suited_hands_above_the_diagonal(cli):
    rows = [line.split() for line in cli("range", "AKs,QQ,32o").out.splitlines()[:13]]
    found = {
        (r, c): hand for r, row in enumerate(rows) for c, hand in enumerate(row) if hand != "."
    }
    assert found == {(0, 1): "AKs", (2, 2): "QQ", (12, 11): "32o"}


def test_colour_only_on_a_terminal_that_wants_it(cli, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in cli("range", "AA").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in cli("range", "AA").out


def test_warnings_go_to_standard_error(cli):
    run = cli("nash", "--stack", "10", "--payouts", "5,5", "--json")
    assert "Warning: Nothing is at stake" in run.err
    assert not run.json["at_stake"]


@pytest.mark.parametrize("command", ["", *typer.main.get_command(app).commands])
def test_help_shows_an_example(cli, command):
    assert f"  pushfold {command}" in cli(*command.split(), "--help").out.partition("Example")[2]


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "breakeven --call 10% --stack 12",
        "breakeven --call perfect --hand KQo",
        "call --against 10% --board Kc9c8d --pot 5 --bet 5",
        "call AKo --against 10% --stacks 9,9",
        "call --equity 35% --pot 5 --bet 5",
        "bluff --pot 3 --bet 1",
        "bluff --pot 3 --bet 1 --value 20% --bluffs 2%",
        "nash --stack 10 --lock BB=10%",
        "nash --stacks 9,8,7 --payouts 65,35 --seat BB --facing SB",
    ],
)
def test_out_writes_a_picture_a_table_and_a_pdf(cli, command):
    files = [Path(name) for name in cli(*command.split(), "--out", "here", "--json").json["files"]]
    assert sorted(files) == sorted(Path("here").glob("[!.]*"))
    *pictures, table, book = files
    for picture in pictures:
        with Image.open(picture) as image:
            assert image.width > 1000
    assert pictures
    assert len(pd.read_csv(table))
    assert "pushfold" in PdfReader(book).pages[0].extract_text()


@pytest.mark.parametrize("command", ["charts bluffing", "bluff --pot 1 --bet 1"])
@pytest.mark.parametrize("out", ["file", "file/folder"])
def test_an_output_path_that_is_a_file(cli, command, out):
    Path("file").write_text("mine")
    assert cli(*command.split(), "--out", out).status == 2
    assert Path("file").read_text() == "mine"


def test_a_full_disk(cli, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    run = cli("bluff", "--pot", 1, "--bet", 1, "--out", "here")
    assert run.status == 1
    assert "No space left on device" in run.err
    assert not list(Path("here").iterdir())


def test_a_closed_pipe(start):
    reading, writing = os.pipe()
    os.close(reading)
    process = start("breakeven", "--call", "AA", "--json", stdout=writing)
    os.close(writing)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 1


def test_a_windows_code_page(start):
    process = start("range", "AK\u2660", PYTHONIOENCODING="cp437")
    assert "AK\\u2660" in process.communicate()[1]
    assert process.returncode == 2


def test_a_warm_break_even_imports_nothing_heavy():
    pushfold.break_even("10%")
    code = "import pushfold, sys; pushfold.break_even('10%'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"numba", "pandas", "matplotlib", "typer"} & set(loaded.stdout.split())
