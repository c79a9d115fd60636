import json
import os
import shlex
import subprocess
import sys

import pytest
from dealer import dealt

import pushfold
from pushfold import processes
from pushfold.preflop import solver
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.review.pages import review_charts
from pushfold.study.histories.plain_folds import plain_folds

pytestmark = pytest.mark.slow


@pytest.fixture
def review(tmp_path, monkeypatch, empty_cache):
    """With solves kept in a folder of its own, and a list of those that it makes."""
    monkeypatch.setattr(processes, "process_count", lambda: 1)  # their solves would not be listed
    solve = solver.solve

    def counted(game, *rest, **options):
        review.solved.append(game.spot)
        return solve(game, *rest, **options)

    def review(*hands, **options):
        (tmp_path / "hands.txt").write_text("".join(hands))
        return pushfold.review_hands(tmp_path / "hands.txt", **options)

    review.solved = []
    monkeypatch.setattr(solver, "solve", counted)
    return review


def heads_up(plays, cards, hero=0, number=1, stack=1000):
    return dealt([stack, stack], plays, hero, cards, number)


def test_verdicts_agree_with_the_published_heads_up_chart(review):
    """At 5 bb, where little but all-in is played, Q7o pushes, 72o does not, and K8o calls."""
    result = review(
        heads_up("a", "Qh 7c", stack=500),
        heads_up("a", "7h 2c", number=2, stack=500),
        heads_up("a f", "Kh 8c", hero=1, number=3, stack=500),
        heads_up("a f", "7h 2c", hero=1, number=4, stack=500),
    )
    assert [(h.decision, h.played, h.best, h.mistake) for h in result.hands] == [
        ("SB", "all-in", "all-in", False),
        ("SB", "all-in", "fold", True),
        ("BB:SB", "fold", "all-in", True),
        ("BB:SB", "fold", "fold", False),
    ]
    assert [h.loss for h in result.hands] == [0, -result.hands[1].gain, result.hands[2].gain, 0]
    assert (result.judged, result.mistakes) == (4, 2)
    assert result.loss == pytest.approx(result.tight_loss + result.loose_loss)
    assert [(t.name, t.judged, t.too_tight, t.too_loose) for t in result.by_seat] == [
        ("SB", 2, 0, 1),
        ("BB", 2, 1, 0),
    ]
    for totals in (result.by_seat, result.by_depth, result.by_kind):
        assert sum(total.loss for total in totals) == pytest.approx(result.loss)


def test_a_calls_gain_is_its_equity_against_the_pushes(review):
    pushes = pushfold.solve_preflop([10, 10]).decision("SB").ranges[-1]
    equity = pushfold.showdown_equity("AsKd", pushes).to_dict()["players"][0]["equity"]
    [hand] = review(heads_up("a f", "As Kd", hero=1)).hands
    assert hand.gain == pytest.approx(20 * equity - 9, abs=1e-3)


def test_a_loss_within_the_models_error_is_no_mistake(review):
    first_in = pushfold.solve_preflop([10, 10]).decision("SB")
    mixed = next(h for h, often in first_in.frequency.items() if min(often[1], often[-1]) > 0.2)
    cards = f"{mixed[0]}h {mixed[1]}{'h' if mixed.endswith('s') else 'c'}"
    result = review(heads_up("a", cards), heads_up("c c", cards, number=2))
    assert (result.mistakes, result.tendency) == (0, None)
    assert result.loss < 0.01


def test_every_decision_is_judged_and_the_costliest_speaks_for_the_hand(review):
    result = review(dealt([1400] * 3, "200 a f f", cards="Ah Kc"))
    [hand] = result.hands
    first, second = hand.decisions
    assert (first.played, second.played, second.best) == ("raise", "fold", "all-in")
    assert (result.judged, result.decisions, second.mistake) == (1, 2, True)
    assert (hand.decision, hand.loss) == ("BTN:BTN-raise2,SB", second.loss)
    assert second.loss > 4


def test_moving_20_bb_in_with_aces_is_a_mistake(review):
    result = review(dealt([2000] * 3, "a", cards="Ah Ac"))
    assert (result.hands[0].best, result.mistakes, result.tendency) == ("raise", 1, None)
    assert result.wrong_play_loss == result.loss > 1


def test_a_plain_fold_needs_no_solve_and_is_right(review):
    hands = [
        dealt([1200] * 6, "f", cards=cards, number=n) for n, cards in enumerate(("8h 3c", "Ah 7c"))
    ]
    plain, close = review(*hands).hands
    assert len(review.solved) == 1
    assert (plain.best, plain.loss, plain.gain, plain.mistake) == ("fold", 0, None, False)
    solved = review(*hands)._findings.verdicts[1]
    assert close.gain is not None
    assert solved.node.values[:, plain_folds(solved.betting, "chips")].max() == 0


def test_the_leaks_come_costliest_first(review):
    folds = [
        heads_up("200 f", cards, 1, n, 1500) for n, cards in enumerate(("Kh Jc", "Qh Th", "9h 9c"))
    ]
    shoves = [heads_up("a", "7h 2c", number=n, stack=1500) for n in (8, 9)]
    assert len(review(*folds, shoves[0]).leaks) == 1  # one hand is no habit
    result = review(*folds, *shoves)
    first, second = result.leaks
    assert first.habit == "You fold the big blind to a small blind raise too often"
    assert (first.hands[0], sorted(first.ids)) == ("99", ["0", "1", "2"])
    assert first.loss == pytest.approx(sum(hand.loss for hand in result.hands[:3]))
    assert second.habit == "You move all-in first in from the small blind too often"


def test_with_no_mistakes_the_report_opens_on_the_closest_hand(review):
    """The published chart pushes 98o past 20 bb, and J3o only to 5.1."""
    hands = ("Ah Ac", "9h 8c", "Jh 3c")
    result = review(*(heads_up("a", cards, number=n, stack=500) for n, cards in enumerate(hands)))
    front, *charts = review_charts(result._findings)
    text = [label.text for label in Canvas.of(front.draw).labels]
    assert not result.mistakes
    assert charts[0].title.startswith("1. J3o")
    assert {charts[0].title, "32o"} <= set(text)


@pytest.mark.parametrize(
    ("plays", "tendency"), [("f f", "too tight"), ("a a", "too loose"), ("f a", "both")]
)
def test_tendency(review, plays, tendency):
    good, bad = plays.split()
    result = review(heads_up(good, "Kh 5c"), heads_up(bad, "7h 2c", number=2))
    assert result.tendency == tendency


@pytest.mark.parametrize(
    ("hand", "options", "decision"),
    [
        (dealt([125, 500], "a f", 1), {}, "BB:SB"),
        (dealt([1234, 777, 5000], "a c f", 2, ante=13), {}, "BB:BTN,SB"),
        (dealt([900, 800, 700], "f a", 1, bb_ante=100, dead=True), {}, "BTN"),
        (dealt([8, 800, 700], "a", 1, ante=10), {}, "SB"),
        (dealt([4000, 1500, 1700], "233 f a", 2), {}, "BB:BTN-raise2.33"),
        (dealt([1200, 1200], "c c", 1), {}, "BB:SB-limp"),
        (dealt([1500, 600, 1200], "200 a c", 2), {}, "BB:BTN-raise2,SB"),
        (dealt([900, 1100], "a"), {"payouts": "$1,250; 700.5; 300"}, "SB"),
        (
            dealt([400, 1400, 300], "a f c", 2, bounties=[10, 22.5, 5]),
            {"payouts": "$50,$30,$20", "bounty_cash": "100%"},
            "BB:BTN",
        ),
        (
            dealt([300, 380], "a"),
            {"payouts": "9,5,5,2", "left": 6, "average": 900, "future": 1},
            "SB",
        ),
        (dealt([900, 800], "a", ante=1), {}, "SB"),  # an ante so small that the command doubts it
        (dealt([6000, 900, 3100, 1500, 4400], "f a", 1, ante=12), {}, "CO"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_the_printed_command_gives_the_same_gain(review, cli, empty_cache, hand, options, decision):
    [judged] = review(hand, **options).hands
    assert judged.decision == decision
    empty_cache()
    run = cli(*shlex.split(judged.command)[1:], "--json")
    assert "Warning" not in run.err
    [solved] = [found for found in run.json["decisions"] if found["name"] == decision]
    assert solved["gain"]["A5s"] == pytest.approx([*judged.gains.values()], abs=1e-9)
    assert run.json["unit"] == ("prize" if options else "bb")


def test_bounties_and_opens_change_the_gain(review):
    def gain(plays, bounties, **options):
        hand = dealt([600, 1400, 1500], plays, 2, bounties=bounties)
        return review(hand, **options).hands[0].gain

    assert gain("a f f", [9, 9, 9]) == gain("a f f", [0, 0, 0])
    assert gain("a f f", [9, 9, 9], payouts="5,3,2") > gain("a f f", [0, 0, 0], payouts="5,3,2") + 1
    assert gain("f 200 f", [0, 0, 0]) != pytest.approx(gain("f c c", [0, 0, 0]), abs=0.01)


def test_what_is_assumed_is_said(review):
    result = review(
        dealt([700, 1500, 1200], "650 c", 1, away=[2]), dealt([1200, 1200], "c c", 1, number=2)
    )
    pushes = pushfold.solve_preflop([7, 15, 12]).decision("BTN").percent[-1]
    assert result.hands[0].assumptions == (
        "BTN's raise to 6.5 bb counts as all-in.",
        f"BTN moves all-in with {pushes:.0f}% of hands.",
        "BB was sitting out, but is taken to play.",
    )
    assert result.hands[1].assumptions[0].startswith("SB limps with")
    assert (result.hands[1].played, result.hands[1].actions[0]) == ("check", "check")
    assert "chips" in result.notes[0]


def test_solves_are_kept_for_the_next_review_and_for_its_commands(review, cli):
    hands = [heads_up("a", "Qh 7c", number=n, stack=s) for n, s in enumerate([500, 600, 700, 500])]
    first = review(*hands)
    assert cli(*shlex.split(first.hands[1].command)[1:]).status == 0
    assert (review(*hands), len(review.solved)) == (first, 3)


def test_ctrl_c_loses_nothing(review, monkeypatch):
    hands = [heads_up("a", "Qh 7c", number=n, stack=300 + 50 * n) for n in range(6)]
    counted = solver.solve

    def interrupted(game, *rest, **options):
        if game.table.stacks[0] > 4:
            raise KeyboardInterrupt
        return counted(game, *rest, **options)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(solver, "solve", interrupted)
        review(*hands)
    assert len(review.solved) == 3
    assert review(*hands).judged == len(review.solved) == 6


def test_a_helper_gives_the_same_answers_and_they_are_kept(review, empty_cache, monkeypatch):
    hands = [heads_up("a", "Qh 7c", number=n, stack=300 + 150 * n) for n in range(6)]
    alone = review(*hands)
    empty_cache()
    review.solved.clear()
    monkeypatch.setattr(processes, "process_count", lambda: 2)
    monkeypatch.setattr(processes, "_WORTH_STARTING", 0)
    assert review(*hands) == alone
    # This process solves only the first decision, and the first narrow mistake for longer.
    assert len(review.solved) == 2
    monkeypatch.setattr(processes, "process_count", lambda: 1)
    assert (review(*hands), len(review.solved)) == (alone, 2)


def test_a_cache_that_cannot_be_written_costs_only_time(review, empty_cache):
    empty_cache.folder.write_text("in the way")
    with pytest.warns(pushfold.PushfoldWarning, match="could not be saved"):
        assert review(heads_up("f", "Ah Ac")).mistakes == 1


def test_listing_solves_nothing(review):
    result = review(heads_up("f", "Ah Ac"), list=True)
    assert (result.hands[0].skipped, result.hands[0].gain, result.judged) == (None, None, 0)
    assert review.solved == []


def test_a_script_needs_no_main_guard(tmp_path):
    stacks = range(401, 409)
    (tmp_path / "a.txt").write_text("".join(heads_up("f", "Ah Ac", 0, n, n) for n in stacks))
    (tmp_path / "script.py").write_text(
        "import pathlib, pushfold\n"
        "from pushfold import processes\n"
        "from pushfold.solving import cache\n"
        "cache.cache_folder, processes._WORTH_STARTING = pathlib.Path, 0\n"
        "print(pushfold.review_hands('a.txt').mistakes)\n"
    )
    root = os.pathsep.join(sys.path)
    printed = subprocess.check_output(
        [sys.executable, "script.py"], cwd=tmp_path, env=os.environ | {"PYTHONPATH": root}
    )
    assert json.loads(printed) == 8


def test_a_play_is_a_mistake_only_against_each_plausible_range(review, cli):
    """Against a shove of 20 bb, which the solution hardly makes."""
    plays = [
        ("a f", "8h 7h"),
        ("a c", "Ah 2h"),
        ("a f", "Ah 9c"),
        ("a f", "Ah Kc"),
        ("a c", "7h 2c"),
    ]
    hands = [heads_up(play, cards, 1, n, 2000) for n, (play, cards) in enumerate(plays)]
    result = review(*hands)
    assert [hand.mistake for hand in result.hands] == [False, False, False, True, True]
    assert all("seldom moves all-in" in hand.assumptions[0] for hand in result.hands)
    excused = result.hands[2]
    assert "all-in=" in excused.command
    found = cli(*shlex.split(excused.command)[1:], "--json").json
    [solved] = [each for each in found["decisions"] if each["name"] == found["asked"]]
    assert solved["gain"]["A9o"] == pytest.approx([*excused.gains.values()], abs=1e-9)


def test_a_hand_that_cannot_be_solved_is_listed_and_the_rest_go_on(review, monkeypatch):
    counted = solver.solve

    def refusing(game, *rest):
        if game.table.stacks[0] == 7:
            raise pushfold.InputError("No.")
        return counted(game, *rest)

    monkeypatch.setattr(solver, "solve", refusing)
    result = review(heads_up("f", "Ah Ac", stack=700), heads_up("f", "Ah Ac", number=2))
    assert [hand.skipped for hand in result.hands] == ["the solve did not settle", None]
    assert result.mistakes == 1
