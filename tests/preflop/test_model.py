"""The values of the lines, against a slow dealer that plays them with real cards."""

import numpy as np
import pytest

from pushfold.cards import COMBO_CARDS, COMBO_HAND, HAND_CHANCE
from pushfold.equity.evaluator import evaluate
from pushfold.preflop.game import Game
from pushfold.preflop.model import Model
from pushfold.preflop.real_deals import RealDeals
from pushfold.preflop.settings import DEFAULTS
from pushfold.preflop.showdowns import checked_down
from pushfold.preflop.solved import Solved
from pushfold.preflop.tree import Shape
from pushfold.pricing.ranking import ranking_named
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.pots import FOLDED
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table

DEALS = 150_000
HAND_OF = np.zeros((52, 52), int)
HAND_OF[*COMBO_CARDS.T] = HAND_OF[*COMBO_CARDS.T[::-1]] = COMBO_HAND


class Everything(dict):
    def get(self, _line, _guess):
        return 1.0


def every_line(spot):
    game = Game(spot, Shape(needs=Everything()), {})
    assert not game.closed
    return game


def by_the_model(game, strategy):
    ranges = game.ranges(strategy)
    quick = checked_down(game, ranges)
    return Model.of(game).with_showdowns(ranges, quick, np.ones(len(game.bets))).value(quick)


def by_the_judge(game, strategy):
    ranges = game.ranges(strategy)
    solved = Solved(Model.of(game), DEFAULTS, (), True, strategy, 0 * strategy, ranges)
    dealt = RealDeals(solved)
    dealt.deal(2 * solved.focus.of_leaves, (0,))
    return dealt.valuation()


def some_strategy(game, random):
    """The better the hand, the more often it plays."""
    strength = 1 - np.argsort(ranking_named("equity").best_first()) / 169
    strategy = random.uniform(0.2, 1, (game.move_count, 1)) * (0.05 + strength**3)
    strategy[game.starts[:-1] + 1] = 0.05 + 2 * (1 - strength)
    return strategy / game.by_decision(strategy)


def dealt(game, strategy, random):
    """[deal, seat] hands and payoffs, with every pot checked down."""
    seats = game.table.seats
    cards = random.random((DEALS, 52)).argsort(axis=1)[:, : 2 * seats + 5].astype(np.int8)
    holes = cards[:, 5:].reshape(DEALS, seats, 2)
    hands = HAND_OF[holes[..., 0], holes[..., 1]]
    strengths = np.array([evaluate(np.hstack((cards[:, :5], holes[:, n]))) for n in range(seats)]).T
    ends, payoffs = {line: n for n, line in enumerate(game.terminal_lines)}, np.zeros(hands.shape)

    def play(line, deals):
        if line in ends:
            own = strengths[deals]
            places = np.where(
                game.showing[ends[line]], (own[:, None] > own[..., None]).sum(2), FOLDED
            )
            payoffs[deals] = game.worth(game.bets[ends[line]], places)
            return
        number = game.numbers[line]
        decision = game.decisions[number]
        chances = strategy[game.moves(number)][:, hands[deals, decision.seat]].cumsum(axis=0)
        taken = (random.random(len(deals)) > chances[:-1]).sum(axis=0)
        for place in np.unique(taken):
            play((*line, (decision.seat, decision.actions[place])), deals[taken == place])

    play((), np.arange(DEALS))
    return hands, payoffs


@pytest.mark.parametrize(
    ("stacks", "payoffs"),
    [
        ((12, 7), Chips()),
        ((14, 4, 9), Chips()),
        ((14, 4, 9), Bounties(IcmPayoffs.of((65, 35), 3), (10, 20, 5), 0, 0.5)),
        ((6, 3, 8, 5, 4), Chips()),
        ((6, 3, 8, 5), IcmPayoffs.of((50, 30, 20), 4)),
    ],
)
@pytest.mark.parametrize(
    "valued", [by_the_model, pytest.param(by_the_judge, marks=pytest.mark.slow)]
)
def test_values_are_those_of_real_deals(stacks, payoffs, valued):
    game, random = (
        every_line(Spot(Table(stacks, Blinds(ante=0.1)), payoffs)),
        np.random.default_rng(5),
    )
    strategy = some_strategy(game, random)
    ranges = game.ranges(strategy)
    valuation = valued(game, strategy)
    hands, won = dealt(game, strategy, random)
    assert (abs(valuation.evs - won.mean(axis=0)) < 4 * won.std(axis=0) / DEALS**0.5).all()
    # And hand by hand, in standard errors.
    for seat in range(len(stacks)):
        own = game.leaf_seats == seat
        weights = ranges[game.own_moves[own]] * valuation.chances[own]
        claimed = (weights * valuation.values[own]).sum(axis=0) / weights.sum(axis=0)
        misses = won[:, seat] - claimed[hands[:, seat]]
        scores = np.bincount(hands[:, seat], misses) / np.bincount(hands[:, seat], misses**2) ** 0.5
        assert np.sqrt(scores**2 @ HAND_CHANCE) < 1.3


def test_the_judge_comes_nearer_to_the_exact_values_with_each_look():
    game = every_line(Spot(Table((10, 10), Blinds()), Chips()))
    strategy = some_strategy(game, np.random.default_rng(2))
    ranges = game.ranges(strategy)
    exact = checked_down(game, ranges)
    dealt = RealDeals(Solved(Model.of(game), DEFAULTS, (), True, strategy, 0, ranges))
    errors = []
    for look in range(9):
        dealt.deal(np.full(len(game.leaf_seats), 0.1), (look,))
        errors.append((dealt.valuation().values - exact.values)[: game.folds.start].std())
    assert errors[-1] == pytest.approx(errors[0] / 3, rel=0.4)
