"""`breakeven`, `call` and `bluff`, as a player or a program meets them."""

import subprocess
import sys

import numpy as np
import pytest
from pypdf import PdfReader

from pushfold import InputError, break_even, price_call, read_range, solve_bluff

UNMATCHED = "call K9o --against 20% --pot 2.5 --bet 25 --to-call 9 --posted 1"


def test_a_short_caller_is_asked_what_is_in_already(cli):
    run = cli("call", "--equity", "30%", "--pot", 150, "--bet", 3000, "--to-call", 400)
    assert (run.status, run.out) == (2, "")
    assert "--posted 0 to --posted 150. Either way it is a fold." in run.err


@pytest.mark.parametrize(("posted", "ev"), [(0, -115), (100, -85)])
def test_only_what_is_matched_can_be_won(posted, ev):
    """By hand: 30% of the pot, the call and as much of the bet as is matched, less the call."""
    call = price_call(equity=0.3, pot=150, bet=3000, to_call=400, posted=posted)
    assert (call.verdict, call.ev, call.matched_bet) == ("fold", pytest.approx(ev), 400 + posted)


def test_the_cut_bet_is_on_the_page_and_in_the_table(tmp_path):
    call = price_call("K9o", against="20%", pot=2.5, bet=25, to_call=9, posted=1)
    assert round(call.to_frame()["ev"][0], 2) == -1.38
    page = " ".join(PdfReader(call.save(tmp_path)[-1]).pages[0].extract_text().split())
    assert "K9o: fold" in page and "the other 15 goes back" in page


@pytest.mark.parametrize(
    "price",
    [
        {"pot": 500, "bet": 5000, "to_call": 1800, "big_blind": 200},
        {"pot": 9, "bet": 9, "to_call": 2},
        {"pot": 1.5, "bet": 12, "to_call": 10},  # 2 is not in the pot
        {"pot": 1.5, "bet": 12, "to_call": 10, "posted": 2},
        {"pot": 5, "bet": 12, "to_call": 10, "posted": 3},
    ],
)
def test_a_price_that_does_not_add_up_is_refused(price):
    with pytest.raises(InputError, match="in already"):
        price_call(against="20%", **price)


def test_the_call_follows_from_what_is_posted():
    price = {"equity": 0.4, "pot": 1.5, "bet": 10}
    assert price_call(**price, posted=1) == price_call(**price, to_call=9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("price", [(465, 875, 675), (1.5, 10, 9), (20, 10, 5), (0.3, 0.8, 0.5)])
def test_a_call_of_a_raise_is_not_doubted(price):
    pot, bet, to_call = price
    assert price_call(equity=0.3, pot=pot, bet=bet, to_call=to_call).reward == pytest.approx(
        pot + bet
    )


def test_chips_beside_big_blinds_are_refused(cli):
    with pytest.raises(InputError, match="bet '500' could be chips or big blinds"):
        solve_bluff("10bb", 500)
    with pytest.raises(InputError, match=r"Write 2\.5bb"):
        price_call(equity=0.3, pot=2.5, bet=1800, big_blind=200)
    run = cli("call", "--equity", "40%", "--pot", "2.5bb", "--bet", 1800, "--big-blind", 200)
    assert "a bet of 9 bb into a pot of 2.5 bb" in run.out and not run.err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("function", "question", "changes"),
    [
        (
            break_even,
            {"call": "100%"},
            [
                {"stack": 10},
                {"stack": 10.000001},
                {"hand": "K5o"},
                {"small_blind": 0.4},
                {"ranking": "equity"},
                {"players": 4, "seat": "CO"},
                {"players": 4, "seat": "CO", "overcall": "AA"},
            ],
        ),
        (
            solve_bluff,
            {"pot": 3, "bet": 1, "value": 0.2},
            [{"bluffs": 0.1}, {"bluffs": 0.2}, {"value_combos": 12}, {"pot": 3.0000001}],
        ),
        (
            price_call,
            {"equity": 0.35, "pot": 2, "bet": 8},
            [{"pot": 1, "bet": 9, "to_call": 8}, {"equity": 0.3500001}]
            + [{"pot": None, "bet": None, "stacks": stacks} for stacks in ([9, 9], [30, 9])],
        ),
    ],
)
def test_different_questions_get_different_files(tmp_path, function, question, changes):
    first = function(**question).save(tmp_path)
    assert function(**question).save(tmp_path) == first
    others = [path for change in changes for path in function(**question | change).save(tmp_path)]
    assert len(list(tmp_path.glob("[!.]*"))) == len(first) + len(others)


def test_a_read_range_serves_as_a_range():
    read = read_range("10%", ranking="equity")
    assert break_even(read) == break_even("10%", ranking="equity")
    price = {"pot": 3, "bet": 5, "ranking": "equity"}
    assert price_call("K9o", against=read, **price) == price_call("K9o", against="10%", **price)
    table = {"players": 4, "seat": "CO"}
    assert break_even("20%", overcall=read, **table).overcall_range == read.text


QUESTIONS = [
    (break_even, {"call": "10%", "hand": "K5o", "stack": 9, "ante": 0, "ranking": "equity"}),
    (break_even, {"call": "10%", "players": 3, "seat": "BTN", "overcall": "AA", "big_blind": 1}),
    (price_call, {"hand": "K5o", "against": "AA", "board": "2c3c4c", "pot": 3, "bet": 2}),
    (price_call, {"equity": 0.3, "pot": 3, "bet": 2, "to_call": 2, "board": "", "hand": None}),
    (price_call, {"against": "AA", "stacks": [9, 9], "bb_ante": 1, "pot": None}),
    (solve_bluff, {"pot": 3, "bet": 1, "value": 0.2, "value_combos": 9, "bluffs": 0.1}),
]


@pytest.mark.parametrize("wrong", [b"9,9", ["x"], {"x": 1}, True, np.ones(3), float("nan"), len])
@pytest.mark.parametrize(("function", "question"), QUESTIONS)
def test_a_wrong_type_is_bad_input(function, question, wrong):
    for name in question:
        with pytest.raises(InputError):
            function(**question | {name: wrong})


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("breakeven --call 10% --hand ATo --stack 12", ["small blind", "12 bb", "55+, A8s+, ATo+"]),
        ("breakeven --call 10% --hand K5o --players 9 --seat CO", ["CO, sixth to act of 9"]),
        ("breakeven --call perfect --ante 10%", ["ante of 0.1", "AA", "32o"]),
        ("call AKo --against 10% --stacks 30,9", ["30 bb", "with 9", "55+, A8s+", "Verdict: call"]),
        (UNMATCHED, ["bet of 25 into a pot of 2.5"]),
        ("bluff --pot 3 --bet 1 --value 20% --value-combos 12 --bluffs 9%", ["12 value combos"]),
    ],
)
def test_an_answer_says_its_spot_in_40_columns(cli, monkeypatch, question, said):
    monkeypatch.setenv("COLUMNS", "40")
    printed = cli(*question.split()).out
    assert max(map(len, printed.splitlines())) <= 40
    for words in said:
        assert words in " ".join(printed.split())


def test_heads_up_needs_no_slow_library():
    break_even("10%")  # so that the counts are cached
    code = (
        "import sys, pushfold.cli.commands, pushfold.cli.show.calculators as text;"
        "text.show_breakeven(pushfold.break_even('10%', hand='ATo'));"
        "assert not {'numba', 'pandas', 'matplotlib', 'pushfold.nash'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, stdout=subprocess.DEVNULL)
