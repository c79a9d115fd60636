"""The actions that are solved, and the rules that they follow."""

import numpy as np
import pytest

from pushfold import InputError
from pushfold.preflop.actions import read_sizes, usual_actions
from pushfold.preflop.game import Game
from pushfold.preflop.setup import read_setup
from pushfold.preflop.tree import Shape
from pushfold.spot.betting import Betting
from pushfold.spot.lines import action_words, line_name, line_title
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table
from pushfold.spot.typed_lines import read_steps


def states(stacks, after=None, seat=None, sizes=None, **more):
    table = Table(stacks, Blinds())
    steps = read_steps(table.positions, after)
    setup = read_setup(Spot(table), read_sizes(sizes), steps, seat, **more)
    return Betting.along(table, setup.asked)


@pytest.mark.parametrize(
    ("stacks", "after", "seat", "expected"),
    [
        ((20, 20), None, "SB", "fold, limp, raise to 2, all-in"),
        ((20,) * 3, None, "BTN", "fold, raise to 2, all-in"),
        ((20,) * 3, None, "SB", "fold, limp, raise to 2.5, all-in"),
        ((20, 20), "SB limp", None, "check, raise to 3, all-in"),
        ((20,) * 4, "CO limp", None, "fold, limp, raise to 3, all-in"),
        ((20,) * 4, "CO limp, BTN limp", "BB", "check, raise to 4, all-in"),
        ((20, 20), "SB raise", None, "fold, call, 3-bet to 6, all-in"),
        ((12, 12), "SB raise", None, "fold, call, all-in"),
        ((30, 30), "SB raise, BB raise", None, "fold, call, all-in"),
        ((20, 20), "SB all-in", None, "fold, call"),
        ((5, 20, 20), "BTN all-in", None, "fold, call, all-in"),
        ((5, 20, 4), "BTN all-in", None, "fold, call"),
        # An all-in for less than a raise does not let the raiser raise again.
        ((20, 2.5, 20), "BTN raise, SB all-in, BB call", None, "fold, call"),
        ((3, 3), None, "SB", "fold, limp, all-in"),
    ],
)
def test_the_usual_actions(stacks, after, seat, expected):
    betting = states(stacks, after, seat)[-1]
    actions = usual_actions(betting, read_sizes(None))
    assert ", ".join(action_words(betting, action) for action in actions) == expected


@pytest.mark.parametrize(
    "after",
    [
        "CO raise 2.5, BTN call",
        ["co raises to 2.5bb", "BU calls"],
        " CO  open 2.5; BTN flat ",
        "LJ fold, CO raise 2.5x, BTN call, SB folds",
        "CO: raise 2.5=22+,A2s+, BTN call=10%",
    ],
)
def test_a_line_as_people_type_it(after):
    line = states((20,) * 6, after, "BB")
    assert line_name(line) == "BB:CO-raise2.5,BTN-call"
    assert line_title(line) == "BB against CO's raise to 2.5 and BTN's call"


def test_other_spellings():
    assert line_name(states((30,) * 9, "UTG+1 limp, UTG 2 min-raise, CO 3-bet 6", "SB")) == (
        "SB:UTG1-limp,UTG2-raise2,CO-raise6"
    )
    assert line_name(states((20,) * 3, "BTN raise 500", chips=200)) == "SB:BTN-raise2.5"
    assert line_name(states((20,) * 3, "BTN raise 20")) == "SB:BTN"
    assert line_title(states((20, 20), "SB limp, BB shoves")) == (
        "SB against BB's all-in, after its own limp"
    )


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"after": "BTN raise 1.5"}, "'BTN raise 1.5' cannot happen: the minimum raise is to 2"),
        ({"after": "BTN raise 3, SB raise 4"}, "minimum raise is to 5"),
        ({"after": "BTN raise 25"}, "can bet only 20 bb"),
        ({"after": "SB raise, BTN call"}, "BTN has folded"),
        ({"after": "BTN check"}, "1 bb to call"),
        ({"after": "BTN raise, SB limp"}, "there has been a raise"),
        ({"after": "SB limp, BB call"}, "nothing to call"),
        ({"after": "BTN all-in, SB raise"}, "can only call or fold"),
        ({"after": "BTN raise, BB call"}, "the betting is over"),
        ({"after": "BTN raise", "seat": "BTN"}, "'BTN' has no decision left"),
        ({"after": "BTN all-in, SB call", "seat": "BTN"}, "BTN is all-in"),
        ({"seat": "BB"}, "'BB' has no decision left"),
        ({"after": "BTN raise 2,5"}, "use a point for decimals"),
        ({"after": "BTN rase"}, "Did you mean 'raise'"),
        ({"after": "raise"}, "must be a seat and what it did"),
        ({"after": "BTN call 2"}, "only a raise takes"),
        ({"after": "CO raise"}, "Unknown seat"),
        ({"after": "BTN raise=none"}, "empty range"),
        ({"after": "BTN raise=AZs"}, "The range of 'BTN raise'"),
        ({"after": [3]}, "must be text"),
        ({"sizes": "open=1.5"}, "below the minimum of 2"),
        ({"sizes": "open=3,3bet=4", "after": "BTN raise, SB raise"}, "minimum of 5"),
        ({"sizes": "opn=2"}, "Did you mean 'open'"),
        ({"sizes": "2.5"}, "names no raise"),
        ({"sizes": "3bet=3x"}, "could be times the raise"),
        ({"locks": ["BTN raise=20%", "BTN all-in=AA"]}, "overlap"),
        ({"locks": ["BTN raise=20%", "BTN raise=AA"]}, "two ranges"),
        ({"locks": "BB:BTN-raise=20%"}, "Name the action"),
    ],
)
def test_refusals(asked, message):
    with pytest.raises(InputError, match=message):
        states((20,) * 3, **asked)


@pytest.mark.parametrize(
    "lock", ["BB:SB=10%", "BB=10%", "any:any=10%", "SB all-in, BB call=10%", "BB:SB call=10%"]
)
def test_locks_are_named_as_in_nash_or_by_their_line(lock):
    table = Table((10, 10), Blinds())
    [(line, hands)] = read_setup(Spot(table), read_sizes(None), locks=lock).locks.items()
    assert [action.kind for _, action in line] == ["all-in", "call"]
    assert hands.percent == pytest.approx(10, abs=0.6)


def test_a_tree_past_the_limit_is_refused():
    sizes = read_sizes("open=2/2.2/2.4/2.6/2.8/3,3bet=6/7/8/9/10")
    with pytest.raises(InputError, match="more than 2,000 decisions"):
        Game(Spot(Table((40,) * 9, Blinds())), Shape(sizes), {})


@pytest.mark.parametrize("seed", range(12))
def test_every_line_is_legal_and_conserves_chips(seed):
    random = np.random.default_rng(seed)
    stacks = np.exp(random.uniform(np.log(0.4), np.log(40), 2 + seed % 3))
    blinds = (Blinds(), Blinds(ante=0.2), Blinds(bb_ante=1))[seed // 4]
    table = Table((25.0, *stacks.tolist()), blinds)
    game = Game(Spot(table), Shape(), {})
    assert (game.bets <= np.array(table.all_in_bets) + 1e-9).all()
    # Each seat that is left has matched the most that it could have to.
    most = (game.bets * game.showing).max(axis=1, keepdims=True)
    second = np.sort(table.all_in_bets * game.showing)[:, -2:-1]
    owed = np.minimum(np.minimum(most, second), table.all_in_bets) - game.bets
    assert (owed[game.showing] < 1e-9).all()
    for group in game.showdowns:
        assert group.worth.sum(axis=3) == pytest.approx(0, abs=1e-9)
