"""Which decisions a hand holds. Stacks are in chips, at blinds of 50 and 100."""

import re

import pytest
from dealer import dealt, dealt_at_random

import pushfold
from pushfold.spot.betting import Betting
from pushfold.spot.lines import line_name
from pushfold.study.histories.lines import real_line
from pushfold.study.histories.reading import read_histories
from pushfold.study.histories.situations import Skip, situation_of

SHORT = [1000] * 4
MIXED = [1000, 6000, 1200, 6000]


@pytest.fixture
def line(tmp_path):
    def line(text, hero, max_stack=25):
        (tmp_path / "a.txt").write_text(text)
        [found] = read_histories([tmp_path / "a.txt"])
        situation = situation_of(found.hand, found.betting, hero, max_stack)
        return situation if isinstance(situation, Skip) else real_line(situation)

    return line


def decisions(real):
    return [
        (line_name(Betting.along(real.table, real.line[:n])), real.line[n].action.kind, stack)
        for n, stack in real.turns.items()
    ]


@pytest.mark.parametrize(
    ("stacks", "plays", "hero", "expected"),
    [
        (SHORT, "f a", 1, [("BTN", "all-in", 10)]),
        (SHORT, "f f f", 2, [("SB", "fold", 10)]),
        (SHORT, "a c f c", 3, [("BB:CO,BTN", "call", 10)]),
        (SHORT, "800", 0, [("CO", "all-in", 10)]),  # nearly all of it
        (SHORT, "799", 0, [("CO", "raise", 10)]),
        (SHORT, "950 f", 1, [("BTN:CO", "fold", 10)]),
        (SHORT, "800 a f f c", 0, [("CO", "all-in", 10)]),
        (MIXED, "a c f", 2, [("SB:CO,BTN-call", "fold", 12)]),
        (MIXED, "a c", 1, [("BTN:CO", "call", 10)]),  # a deep stack's call of a short all-in
        (MIXED, "a c f a f", 1, [("BTN:CO", "call", 10)]),  # and its second decision is deep
        (MIXED, "a f f c", 3, [("BB:CO", "call", 10)]),
        ([900, 6000, 800], "f 800 c", 2, [("BB:SB", "call", 8)]),  # all that the hero can call
        (MIXED, "f 220 a", 2, [("SB:BTN-raise2.2", "all-in", 12)]),
        (MIXED, "f 600 a", 2, [("SB:BTN-raise6", "all-in", 12)]),
        (SHORT, "f f c c", 3, [("BB:SB-limp", "check", 10)]),
        (SHORT, "c c a", 2, [("SB:CO-limp,BTN-limp", "all-in", 10)]),
        (SHORT, "200 c", 1, [("BTN:CO-raise2", "call", 10)]),
        (SHORT, "220 a f f f", 0, [("CO", "raise", 10), ("CO:CO-raise2.2,BTN", "fold", 10)]),
        ([6000, 6000, 150, 6000], "250 f c", 2, [("SB:CO-raise2.5", "call", 1.5)]),
        ([2500, 2500], "a", 0, [("SB", "all-in", 25)]),
        ([1000] * 10, "f a", 1, [("UTG1", "all-in", 10)]),
        ([1000] * 10, "a", 0, [("UTG", "all-in", 10)]),
    ],
)
def test_decisions(line, stacks, plays, hero, expected):
    assert decisions(line(dealt(stacks, plays, hero), hero)) == expected


@pytest.mark.parametrize(
    ("stacks", "plays", "hero", "table", "reason"),
    [
        (SHORT, "f f f", 3, {}, Skip.NO_DECISION),
        ([900, 900, 100], "a f", 2, {}, Skip.NO_DECISION),
        ([2501, 2501], "a", 0, {}, Skip.DEEP),
        (MIXED, "200 c", 1, {}, Skip.DEEP),  # the big blind could still win 60 from the hero
        (SHORT, "f f c f", 3, {}, Skip.FREE_FOLD),
        (SHORT, "f", 0, {"away": [0]}, Skip.AWAY),
        ([900, 900, 2_000_000], "a", 0, {}, Skip.ODD_POSTS),
    ],
)
def test_skips(line, stacks, plays, hero, table, reason):
    assert line(dealt(stacks, plays, hero, **table), hero) is reason


def test_the_deepest_stack_can_be_chosen(line):
    assert line(dealt(SHORT, "a"), 0, max_stack=9.9) is Skip.DEEP


def test_any_legal_hand_is_a_line_of_the_round(line):
    found = []
    for text, _, hero in map(dealt_at_random, range(1, 400)):
        real = line(text, hero, 100) if " blind " in text else Skip.DEEP
        found.append(real if isinstance(real, Skip) else None)
        if not found[-1]:
            assert all(real.line[turn].seat == hero for turn in real.turns), text
    assert found.count(None) > 200
    assert Skip.ODD_POSTS not in found


def test_a_short_big_blind_may_post_its_ante_first(line):
    text = dealt([900, 900, 150], "a", bb_ante=100)
    assert line(text, 0).table.all_in_bets[-1] == 1
    text = text.replace(
        "big blind 100\nP2: posts the ante 50", "the ante 100\nP2: posts big blind 50"
    )
    table = line(text, 0).table
    assert (table.posted[-1], table.bb_ante, table.is_forced(2)) == (0.5, 1, True)


def test_an_absent_seat_that_is_all_in_by_its_ante_is_no_straddle(line):
    text = dealt([9, 1900, 3100, 3991], "f", 1, ante=10, away=[0])
    real = line(text.replace("P1: folds", "P0: folds\nP1: folds"), 1)
    assert decisions(real) == [("BTN", "fold", 19)]


def listed(tmp_path, text, **options):
    (tmp_path / "a.txt").write_text(text, "utf-8")
    return pushfold.review_hands(tmp_path, list=True, **options)


def test_a_straddle_acts_last(line):
    def straddled(plays, hero):
        text = dealt([800, 900, 1000, 1100], plays, hero)
        return line(re.sub(r"raises \d00 to ([24]00)", r"posts straddle \1", text), hero)

    real = straddled("200 a f f c", 0)
    assert (real.table.stacks, real.table.posted) == ((9, 10, 11, 8), (0, 0.5, 1, 2))
    assert decisions(real) == [("CO:BTN", "call", 8)]
    assert straddled("200 400 a", 2) is Skip.ODD_POSTS


def test_whose_hand_it_is(tmp_path):
    both = dealt([900, 900], "a", names=["Zoé", "Kit"])
    both = both.replace("[Ad 5d]", "[Ad 5d]\nDealt to Kit [2c 2h]")
    text = both + dealt([900, 900], "a", number=2, names=["Lou", "Kit"])
    hands = listed(tmp_path, text).hands
    assert [(h.player, h.skipped) for h in hands] == [(None, Skip.MANY_HEROES), ("Lou", None)]
    hands = listed(tmp_path, text, hero="Kit").hands
    assert [(h.cards, h.skipped) for h in hands] == [("2c2h", None), (None, Skip.NO_CARDS)]
    hands = listed(tmp_path, text, hero="Zoe\u0301").hands
    assert [(h.hero, h.skipped) for h in hands] == [(0, None), (None, Skip.NO_HERO)]
    with pytest.raises(pushfold.InputError, match=r"'zoe' is in none.*those of 'Zoé'"):
        listed(tmp_path, text, hero="zoe")


def test_payouts_leave_out_hands_from_before_the_final_table(tmp_path):
    text = dealt([900, 900], "a", names=["Kit", "Lou"], tournament=7)
    text += dealt([900, 900, 900], "a", number=2, names=["Kit", "Lou", "Max"], tournament=7)
    text += dealt([900, 1800], "a", number=3, names=["Kit", "Max"], tournament=7)
    reasons = [hand.skipped for hand in listed(tmp_path, text, payouts="5,3,2").hands]
    assert reasons == [Skip.OTHER_TABLES, None, None]
    assert listed(tmp_path, text).skipped == {}
