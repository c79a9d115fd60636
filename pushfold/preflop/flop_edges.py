"""What playing the flop adds to each leaf's checked-down value, by the library of solved flops.

The library's pots are heads-up. A pot of three or more is valued more roughly, as a heads-up pot
between each two seats that have chips left, each counted in part.
"""

from itertools import combinations

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.equity.kernels import kernel
from pushfold.preflop.flops.games import order_of_play
from pushfold.preflop.flops.library import SIZES, Library, Pots
from pushfold.preflop.game import Game
from pushfold.preflop.showdowns import removal
from pushfold.spot.pots import FOLDED, snapped
from pushfold.spot.rules import ROUNDING

_AT_ONCE = 128  # pots
# In a pot of three or more, a seat's pairs count for this much in all. Of eighteen three-way flops
# that were solved as such, it fits best, and leaves an error of 3% of the pot.
_PAIRS_TOGETHER = 0.92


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
        rivals = game.showing.sum(axis=1)[self.terminals] - 1
        part = np.where(rivals > 1, _PAIRS_TOGETHER / rivals, 1)
        # [pot, table, seat] what one of each of the library's amounts is worth.
        self._worth = (np.hstack((won - lost, bends)) * part[:, None, None])[:, : self._tables]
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
            _, hands, left = removal(pots.ranges[part].reshape(-1, 169))
            hands, left = hands.reshape(-1, 2, 169), left.reshape(-1, 2, 169)
            some = Pots(*(column[part] for column in pots))
            amounts = library.amounts(some, hands, worth.shape[1] > 1)
            own = np.take_along_axis(worth, seats[:, None], axis=2).swapaxes(1, 2).astype(np.float32)
            edges = (own[:, :, None] @ amounts)[:, :, 0] @ library.patterns.T / left[:, ::-1]
            _add_rows(edges.reshape(-1, 169), game.leaf_of[terminals[:, None], seats].ravel(), values)
            meet = (hands[:, 0] * left[:, 1]).sum(axis=1, keepdims=True)
            overall = (amounts[:, 0] @ (hands[:, 0] @ library.patterns)[..., None])[..., 0] / meet
            _add_rows((overall[:, None] @ worth)[:, 0], terminals, means)
        return values, means


@kernel
def _add_rows(parts: Floats, rows: Integers, sums: Floats) -> None:
    for part, row in enumerate(rows):
        for column in range(parts.shape[1]):
            sums[row, column] += parts[part, column]
