"""One way to ask both solvers, and short answers from both."""

import inspect
import re
import shlex

import pytest

import pushfold
from pushfold.errors import InputError
from pushfold.solving.question import read_question
from pushfold.solving.whole_round import round_setup

BOTH = pytest.mark.parametrize("command", ["nash", "preflop"])


def test_both_commands_and_both_functions_take_the_same_options(cli):
    nash, preflop = (
        set(re.findall(r"^ +(--[\w-]+)", cli(command, "--help").out, re.M))
        for command in ("nash", "preflop")
    )
    assert nash == preflop >= {"--after", "--facing", "--open", "--call-scale", "--explain"}
    nash, preflop = map(inspect.signature, (pushfold.solve_nash, pushfold.solve_preflop))
    assert nash.parameters == preflop.parameters


@BOTH
@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("--facing SB", "--after 'SB all-in' --seat BB"),
        ("--open SB=40% --open-size 2.5 --seat BB", "--after 'SB raise 2.5=40%' --seat BB"),
        ("--limp SB=50% --seat BB", "--after 'SB limp=50%' --seat BB"),
        ("--lock BB:SB=10%", "--lock 'SB all-in, BB call=10%'"),
    ],
)
def test_two_ways_to_say_one_thing_agree(cli, command, short, long):
    first, second = (
        cli(command, "--stack", 9, *shlex.split(words), "--json").json for words in (short, long)
    )
    assert (first["asked"], first["decisions"]) == (second["asked"], second["decisions"])


def test_a_call_scale_narrows_the_whole_rounds_calls_of_an_all_in():
    usual, tight = (pushfold.solve_preflop([9, 9], call_scale=scale) for scale in (None, 0.5))
    before, after = (result.decision("BB:SB").percent[1] for result in (usual, tight))
    assert after == pytest.approx(before / 2, abs=1)
    assert tight.decision("SB").percent[-1] > usual.decision("SB").percent[-1] + 10


@BOTH
@pytest.mark.parametrize("hand", ["AA", "98s", "72o"])
@pytest.mark.parametrize(
    "question",
    [
        "--stack 15",
        "--stack 15 --seat SB",
        "--stack 9 --facing SB",
        "--stack 9 --limp SB=50%",
        "--stack 9 --call-scale 0.5",
        "--stacks 6,6,6",
        "--stacks 6,6,6 --payouts 65,35 --bounties 5 --facing BTN",
    ],
)
def test_one_hand_takes_four_lines_at_most(cli, command, question, hand):
    run = cli(command, *question.replace("65,35", "$65,$35").split(), "--hand", hand)
    assert run.out.startswith(f"{hand}, "), run.err
    assert 2 <= len(run.out.splitlines()) <= 4
    assert "Stacks" in run.out


@BOTH
def test_the_working_is_kept_for_explain(cli, command):
    short, full = (cli(command, "--stack", 15, *more).out for more in ((), ("--explain",)))
    for working in ("Exploitability", r"[2-9TJQKA][so]:0\.\d", "less fold"):
        assert re.search(working, full) and not re.search(working, short)


def test_no_letter_in_a_grid_is_a_rank(cli):
    out = cli("preflop", "--stack", 15, "--seat", "SB").out
    grid = out.split("commonest play first:\n")[1].splitlines()[1:26:2]
    assert set("".join(grid)) == set(" .LRS")


@pytest.mark.parametrize("spot", ["--stacks 15,15,15 --seat BTN", "--stack 7 --seat SB"])
@pytest.mark.parametrize(("hand", "points"), [("AA", True), ("72o", False)])
def test_nash_points_to_preflop_only_for_a_hand_that_may_do_better(cli, spot, hand, points):
    out = cli("nash", *spot.split(), "--hand", hand).out
    assert ("pushfold preflop" in out) == points


@pytest.mark.parametrize(
    "options",
    [
        {"stacks": [1250, 3100, 900], "big_blind": 200, "ante": 25, "after": "BTN raise 2.2=30%"},
        {"stacks": [9, 9, 9], "no_small_blind": True, "all_in_or_fold": True, "hand": "A5s"},
        {"stacks": [9, 20], "sizes": "open=2/2.5,3bet=none", "locks": "BB:SB=10%", "seat": "SB"},
        {"stacks": [9, 20], "payouts": "$65,$35", "bounties": 5, "call_scale": 0.7, "future": 1},
    ],
)
def test_a_questions_command_asks_it_again(cli, monkeypatch, options):
    def asked(question):
        found.append(round_setup(question))
        raise InputError("Asked.")

    found, question = [], read_question(**options)
    monkeypatch.setattr("pushfold.api.preflop.round_setup", asked)
    assert "Asked." in cli(*shlex.split(question.command)[1:]).err
    assert found[0].digest == round_setup(question).digest
