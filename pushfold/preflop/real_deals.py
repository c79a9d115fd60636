"""Every leaf's checked-down value from the `dealer` alone, for the judge.

No turn is closed here, and none is paid for. A seat that the tree passes over looks at its cards,
and calls the last bet if its equity against the ranges in the pot makes that pay.
"""

from collections.abc import Iterator

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats
from pushfold.equity.kernels import on_all_cores
from pushfold.preflop.dealer import Dealer, Showdown
from pushfold.preflop.game import Game
from pushfold.preflop.showdowns import two_way_equities
from pushfold.preflop.solved import Solved
from pushfold.preflop.valuation import Valuation, fold_values
from pushfold.progress import track
from pushfold.spot.pots import FOLDED

_DEALS, _FEWEST = 60_000, 200  # at a leaf of full relevance with a usual pot, and at any
_USUAL_POT = 15.0  # bb. The noise grows with the pot, and with any bounty in it.
_FOLD_STAKE = 0.2  # of the usual deals: only a fold's chance is dealt for
_WORTH_ADDING = 0.1  # of the deals that a leaf has had

Seed = tuple[int, ...]


class RealDeals:
    """Each `deal` adds to those before it."""

    def __init__(self, solved: Solved) -> None:
        self._solved, game = solved, solved.game
        self._terminals = game.leaf_terminals[: game.folds.start]
        self._calls = dict(_own_closed_turns(solved))
        self._ends = dict(enumerate(self._terminals.tolist())) | self._calls
        leaves, ends = list(self._ends), list(self._ends.values())
        self._stakes, self._counts = np.full(len(game.swings), _FOLD_STAKE), 0 * game.own_moves
        self._stakes[leaves] = (
            np.maximum(game.pots[ends], game.swings[leaves]) / _USUAL_POT
        ) ** 1.5
        self._stakes[leaves] = self._stakes[leaves].clip(0.4, 6)
        # By leaf, summed over its deals: each hand's weight and payoff, and each seat's payoff.
        self._by_hand = np.zeros((len(game.swings), 2, 169))
        self._by_seat = np.zeros((len(game.swings), game.table.seats))

    def deal(self, efforts: Floats, seed: Seed) -> None:
        """`efforts` is by leaf."""
        solved, counts = self._solved, efforts * _DEALS * self._stakes
        dealer = Dealer(solved.game, solved.ranges)
        counts = np.where(self._counts, counts, counts.clip(_FEWEST)).astype(int)
        leaves = np.flatnonzero(
            (counts >= _FEWEST) & (counts > _WORTH_ADDING * self._counts)
        ).tolist()

        def deal(leaf: int) -> None:
            count, random = int(counts[leaf]), np.random.default_rng((*seed, leaf))
            showdown = _showdown(solved, self._ends[leaf]) if leaf in self._ends else None
            chances, values, means, _ = dealer.deal(leaf, showdown, count, random)
            self._by_hand[leaf] += count * chances, count * chances * values
            self._by_seat[leaf] += count * means
            self._counts[leaf] += count

        for _ in track(on_all_cores(deal, leaves), "Dealing", len(leaves)):
            pass

    def valuation(self) -> Valuation:
        game, terminals, calls = self._solved.game, self._terminals, self._calls
        weights, payoffs = self._by_hand.swapaxes(0, 1)
        chances, values = weights / self._counts[:, None], payoffs / np.maximum(weights, 1e-300)
        overall = (self._by_seat / self._counts[:, None])[: len(terminals)]
        # Each seat that shows has its own estimate of a terminal node's chance and payoffs.
        held = self._solved.ranges[game.own_moves]
        shown = (held * chances)[: len(terminals)] @ HAND_CHANCE + 1e-300
        reach, means = np.bincount(terminals, shown).astype(float), np.zeros(game.bets.shape)
        np.add.at(means, terminals, overall * (shown / reach[terminals])[:, None])
        reach /= game.showing.sum(axis=1)
        called = values[list(calls)]
        values[game.folds] = fold_values(game, reach, means)[:, None]
        for (leaf, terminal), own in zip(calls.items(), called, strict=True):
            values[leaf] = np.maximum(own, _fates(game, terminal, game.leaf_seats[leaf], 0.0)[2])
        return Valuation(chances, values, reach, means)


def _showdown(solved: Solved, terminal: int) -> Showdown:
    """With the calls of the seats that are passed over."""
    game, (shows, _, bets) = solved.game, Showdown.at(solved.game, terminal)
    passed = game.passed_over[terminal]
    called = np.where(passed, np.minimum(bets.max(), game.table.all_in_bets), bets)
    if passed.any():
        hands = game.hands_at(terminal, solved.ranges)
        equities = two_way_equities(hands[None].astype(np.float32))[0].clip(1e-3)
        wins = 1 / (1 + (1 / equities - 1).sum(axis=0))
        for seat in np.flatnonzero(passed).tolist():
            won, lost, folded = _fates(game, terminal, seat, called[seat])
            shows[seat] = wins * won + (1 - wins) * lost > folded
    return Showdown(shows, called, bets)


def _fates(game: Game, terminal: int, seat: int, called: float) -> Floats:
    """What a seat that is passed over is worth if it calls and wins, calls and loses, or folds."""
    showing, is_own = game.showing[terminal], np.arange(game.table.seats) == seat
    winners = np.where(showing, 2 - np.eye(len(showing), dtype=int), FOLDED)[showing]
    places = np.array([np.where(is_own, place, winners) for place in (0, 3, FOLDED)])
    bets = np.maximum(game.bets[terminal], np.outer((called, called, 0), is_own))
    return np.asarray(game.worth(bets[:, None], places)[..., seat].mean(axis=1))


def _own_closed_turns(solved: Solved) -> Iterator[tuple[int, int]]:
    """The leaf of a seat that is passed over after it has come in, and its likeliest end."""
    game, masses = solved.game, solved.ranges @ HAND_CHANCE
    for turn in game.closed:
        chances = masses[game.terminal_moves[turn.terminals]].prod(axis=1)
        terminal = turn.terminals.start + int(chances.argmax())
        if turn.seat in turn.betting.entered and not game.showing[terminal, turn.seat]:
            yield int(game.leaf_of[terminal, turn.seat]), terminal
