"""What playing the flop adds to each leaf's checked-down value, by the library of solved flops.

The library's pots are heads-up. A pot of three or more is valued more roughly, from a heads-up pot
between each two seats that have chips left, by a formula fitted to solved three-way flops.
"""

from itertools import combinations

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.equity.kernels import kernel
from pushfold.preflop.flops.games import order_of_play
from pushfold.preflop.flops.library import SIZES, Library, Pots, pair_terms
from pushfold.preflop.game import Game
from pushfold.preflop.showdowns import removal, two_way_equities
from pushfold.spot.pots import FOLDED, snapped
from pushfold.spot.rules import ROUNDING

_AT_ONCE = 128  # pots
_SIDES = np.array([[1], [-1]], np.float32)  # what the first seat wins, to each of the two


def with_chips(game: Game) -> Flags:
    """[terminal, seat] whether it can still bet on the flop."""
    able = game.showing & (np.array(game.table.all_in_bets) - game.bets > ROUNDING)
    return np.asarray(able & (able.sum(axis=1, keepdims=True) > 1))


class FlopEdges:
    def __init__(self, game: Game) -> None:
        self._game, able, table = game, with_chips(game), game.table
        pairs = np.array(list(combinations(order_of_play(table), 2)))
        self.terminals, pair = np.nonzero(able[:, pairs].all(axis=2))
        self.seats = pairs[pair]  # [pot, (out of position, in position)]
        bets, rows = game.bets[self.terminals], np.arange(len(pair))[:, None]
        behind = (np.array(table.all_in_bets) - bets)[rows, self.seats].min(axis=1)
        self.sprs = behind / game.pots[self.terminals]

        # [pot, outcome, seat] the first seat loses and wins the checked pot, and then the `SIZES`.
        sizes = np.array((0, 0, *SIZES))
        wins = np.array((False, True, *(size > 0 for size in SIZES)))
        all_in = (game.showing & ~able)[self.terminals]
        places = np.repeat(np.where(all_in, 2, FOLDED)[:, None], len(sizes), axis=1)
        places[rows, :, self.seats] = ~wins, wins
        played = np.repeat(bets[:, None], len(sizes), axis=1)
        played[rows, :, self.seats] += (behind[:, None] * abs(sizes))[:, None]
        worth = game.worth(snapped(table, played), places)
        lost, won, sized = worth[:, :1], worth[:, 1:2], worth[:, 2:]
        # In chips, payoffs lie on the line through the checked pot's two. Prizes bend away from it.
        bends = sized - np.where(wins[2:, None], won, lost)
        changes = bends[rows, :, self.seats]  # [pot, seat, size]
        bends -= (won - lost) * (self.sprs[:, None] * SIZES)[..., None]
        self._tables = 1 if game.spot.payoffs.kind == "chips" else 1 + len(SIZES)
        # [pot, table, seat] what one of each of the library's amounts is worth.
        self._worth = np.hstack((won - lost, bends))[:, : self._tables]
        self._rivals = game.showing.sum(axis=1)[self.terminals] - 1
        self._worth /= self._rivals[:, None, None]
        tiny = 1e-6 * game.blind_worth.mean()
        self.risks = np.log(
            (tiny - changes.min(axis=2).clip(max=0)) / (tiny + changes.max(axis=2).clip(0))
        )

    def pots(self, ranges: Floats) -> Pots:
        moves = self._game.terminal_moves[self.terminals[:, None], self.seats]
        return Pots(self.sprs, self.risks, ranges[moves])

    def at(self, ranges: Floats, library: Library) -> tuple[Floats, Floats]:
        """What to add to a `Valuation`'s values and to its means."""
        game, pots = self._game, self.pots(ranges)
        values, means = np.zeros((len(game.leaf_seats), 169)), np.zeros(game.bets.shape)
        for start in range(0, len(self.sprs), _AT_ONCE):
            part = slice(start, start + _AT_ONCE)
            terminals, seats, worth = self.terminals[part], self.seats[part], self._worth[part]
            some = Pots(*(column[part] for column in pots))
            amounts, hands = hand_amounts(library, some, worth.shape[1] > 1)
            if (crowded := self._rivals[part] > 1).any():
                amounts[crowded, :, 0] = _in_a_crowd(library, some, amounts, hands, crowded)
            own = np.take_along_axis(worth, seats[:, None], axis=2).swapaxes(1, 2).astype("f4")
            leaves = game.leaf_of[terminals[:, None], seats].ravel()
            _add_rows((own[:, :, None] @ amounts).reshape(-1, 169), leaves, values)
            overall = (amounts @ hands[..., None])[..., 0].mean(axis=1)
            _add_rows((overall[:, None] @ worth)[:, 0], terminals, means)
        return values, means


def hand_amounts(library: Library, pots: Pots, with_sizes: bool) -> tuple[Floats, Floats]:
    """[pot, seat, (edge, *SIZES), hand] the first seat's amounts, and [pot, seat, hand] chances."""
    _, hands, left = removal(pots.ranges.reshape(-1, 169))
    hands, left = hands.reshape(-1, 2, 169), left.reshape(-1, 2, 169)[:, ::-1]
    by_pattern = library.amounts(pots, hands, with_sizes)
    amounts = by_pattern.reshape(-1, by_pattern.shape[-1]) @ library.patterns.T
    hands = hands * left
    return amounts.reshape(len(hands), 2, -1, 169) / left[:, :, None], hands / hands.sum(
        axis=2, keepdims=True
    )


def crowd_terms(library: Library, sprs: Floats, edges: Floats, hands: Floats) -> list[Floats]:
    """`pair_terms` for each seat's own edge, from the first seat's."""
    return pair_terms(edges * _SIDES, two_way_equities(hands)[:, ::-1], sprs, library.traits)


def _in_a_crowd(
    library: Library, pots: Pots, amounts: Floats, hands: Floats, crowded: Flags
) -> Floats:
    """A pair's edges as the mean of a seat's pairs should have them."""
    terms = crowd_terms(library, pots.sprs[crowded], amounts[crowded, :, 0], hands[crowded])
    return np.asarray(
        _SIDES * sum(weight * term for weight, term in zip(library.multiway, terms, strict=True))
    )


@kernel
def _add_rows(parts: Floats, rows: Integers, sums: Floats) -> None:
    for part, row in enumerate(rows):
        for column in range(parts.shape[1]):
            sums[row, column] += parts[part, column]
