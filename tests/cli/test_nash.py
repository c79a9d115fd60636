import re
from dataclasses import replace

import pytest

from pushfold import solve_nash
from pushfold.cli.show import working
from pushfold.spot.nodes import nodes_of


def lines(cli, command):
    run = cli("nash", *command.split())
    assert run.status == 0, run.err
    return run.out.splitlines()


def test_a_one_hand_call_says_call_the_stacks_and_the_range_that_it_faces(cli):
    question = "--stacks 30,10 --lock SB=QQ+,AK:0.50001 --seat BB --hand AA"
    verdict, faced, spot = lines(cli, question)
    assert re.fullmatch(r"AA, BB against SB: call\. Folding costs \d\.\d\d bb\.", verdict)
    assert faced == "SB moves all-in with 2.0% of hands, as given."
    assert spot.startswith("BB is last to act of 2. Stacks in bb: SB 30, BB 10.")
    explained = "\n".join(lines(cli, f"{question} --explain"))
    assert "QQ+, AKs:0.5, AKo:0.5" in explained
    assert "A call needs 45.0% equity." in explained  # 9 for a pot of 20


def test_money_is_also_big_blinds_worth(cli):
    question = "--stacks 20,16 --seat BB --hand AA"
    [in_chips] = re.findall(r"costs (\S+) bb", lines(cli, question)[0])
    said = lines(cli, f"{question} --payouts 3.6 --explain")
    money, blinds = re.findall(r"costs (\S+) in prize money, worth (\S+) bb", said[0])[0]
    assert [10 * float(money), float(blinds)] == pytest.approx([float(in_chips)] * 2, abs=0.01)
    assert "BB is covered by SB." in said
    assert "ICM takes these seats" in " ".join(said)


@pytest.mark.slow
@pytest.mark.parametrize("seat", ["UTG+1", "utg1"])
def test_people_read_utg_plus_one_and_scripts_utg1(cli, seat):
    question = f"--players 8 --stack 20 --open UTG=9% --seat {seat} --hand AKo"
    said = "\n".join(lines(cli, question))
    assert "UTG+1 over UTG's raise" in said and "UTG+1 is second to act of 8" in said
    assert "UTG1" not in said.partition("Run:")[0]
    found = cli("nash", *question.split(), "--json").json
    assert (found["asked"], found["seats"][1]["position"]) == ("UTG1", "UTG1")


def test_over_an_open_no_hand_is_told_to_fold(cli):
    question = "--stack 25 --open SB=20% --seat BB --hand"
    assert "raise: not all-in. Moving all-in costs" in lines(cli, f"{question} Q8s")[0]
    assert "raise: all-in. Folding costs" in lines(cli, f"{question} AA")[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spot", "decision"),
    [
        ("42,18,9,65,24,13 --bb-ante 1 --payouts 21500,15400,11000,7900,5700,4100", "BB:LJ"),
        ("20,15,12 --payouts 50,50", "BB:SB"),
        ("5,12,12", "SB:BTN"),
    ],
)
def test_the_equity_that_a_call_needs_agrees_with_its_verdict(spot, decision):
    stacks, *options = spot.split()
    named = zip(options[::2], options[1::2], strict=True)
    result = solve_nash(stacks, **{name[2:].replace("-", "_"): value for name, value in named})
    call = result.decision(decision)
    node = nodes_of(result._solution)[result.decisions.index(call)]
    for hand in sorted(call.gain, key=lambda hand: abs(call.gain[hand]))[:25]:
        said = " ".join(working.price(replace(result, hand=hand), node))
        has = float(re.search(r"has ([\d.]+)%", said)[1])
        needs = float(re.findall(r"(?<!has )\b(\d+\.\d)%", said)[-1])
        assert (has - needs) * call.gain[hand] >= 0, said


def test_a_call_that_moves_a_deeper_stack_in_says_so(cli):
    question = "--stacks 5,40,30 --facing BTN --hand AA --seat"
    said = lines(cli, f"{question} SB")
    assert ": call." in said[0] and "a call means moving all 40 bb in" in said[1]
    assert "means moving" not in " ".join(lines(cli, f"{question} BB"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("--stacks 9,8,7 --hand A5s", ["BTN first in: all-in", "SB 8"]),
        ("--stacks 9,8,7 --no-small-blind", ["CO first in", "BTN first in", "small blind is dead"]),
        (
            "--stack 12 --limp SB=50% --hand 72o --explain",
            ["BB over SB's limp: check", "shared by equity"],
        ),
        ("--stack 12 --open SB=AA --seat SB --hand KK", ["does not come this way"]),
        ("--stack 10 --call-scale 0.7", ["0.7 times as wide", "Join: ", "adjusting wins", "loses"]),
        ("--stack 10 --lock BB=60%", ["Leave: "]),
        ("--stack 10 --lock BB=QQ+,JJ:0.5 --format flopzilla", ["\n    QQ+,[50]JJ[/50]\n"]),
        ("--stack 10 --verify --deals 100000", ["Claimed less dealt gain", "BB:SB  "]),
        ("--stacks 9,8,7,6", ["In real deals"]),
        ("--stacks 9,8,7,6 --explain", ["bb a hand in the model", "In real deals"]),
        ("--stacks 9,8,7,6 --seat BB --facing CO,BTN,SB --hand AA --explain", ["spot is rare"]),
        (
            "--stacks 9,5,20 --payouts 6,4 --bounties 2 --seat BB --facing SB --explain",
            ["2 places paid", "in chips", "with prizes", "with bounties", "SB's bounty of 2"],
        ),
    ],
)
def test_what_an_answer_says(cli, command, said):
    text = "\n".join(lines(cli, command))
    assert [words for words in said if words not in text] == []
    assert text.count("In real deals") <= 1
    assert ("flat call" in text) == (
        "--limp" in command
    )  # the open here asks the opener's own call


def test_with_nothing_at_stake_no_range_is_printed(cli):
    text = " ".join(lines(cli, "--stacks 9,8,7 --payouts 100,100,100 --hand AA"))
    assert "Nothing is at stake" in text
    assert "AA" not in text
    assert "equilibrium" not in text


@pytest.mark.parametrize(
    ("lock", "hand", "verdict", "usual"),
    [("5%", "72o", "all-in", "fold"), ("random", "54s", "fold", "all-in")],
)
def test_one_hand_says_when_habits_change_its_play(cli, lock, hand, verdict, usual):
    said = lines(cli, f"--stack 10 --lock BB={lock} --seat SB --hand {hand}")
    assert said[0].startswith(f"{hand}, SB first in: {verdict}.")
    assert said[0].endswith(f"At the equilibrium, the play is: {usual}.")
    assert "equilibrium" not in " ".join(lines(cli, f"--stack 10 --lock BB={lock} --hand AA"))


def test_the_opener_calls_last_and_equal_stacks_cover_each_other(cli):
    question = "--stacks 15,15,15 --open BTN=25% --payouts 5,3"
    assert ["Against", "BB", "BTN"] in [line.split() for line in lines(cli, question)]
    said = " ".join(lines(cli, f"{question} --seat SB --explain"))
    assert "cover each other." in said
