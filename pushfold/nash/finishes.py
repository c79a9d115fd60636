"""The ways that a showdown of any size can finish, and what each pays.

Nine hands can finish in 362,880 orders, but all that counts is who wins each pot. Line the seats up
from the shortest stake to the deepest. A seat wins something only if it beats every seat after it,
so a finish is one digit for each seat but the last: 0 if it loses to the best of those after it,
and 1 if it beats them all. That is 2^(k-1) finishes for k seats. To tell ties apart, use base 3,
with 1 for a tie and 2 for a win.
"""

from typing import NamedTuple

import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.nash.game import Game
from pushfold.spot.pots import FOLDED


class Finishes(NamedTuple):
    sizes: Integers  # [terminal] how many seats show down
    lineups: Integers  # [terminal, place] the seats: first those that show down, shortest first
    starts: Integers  # [terminal] its first finish, and at the end, the number of finishes
    worth: Floats  # [seat, finish]; the first seat in line has the lowest digit

    def swings(self) -> Floats:
        """[terminal, seat] its best finish less its worst."""
        best, worst = (
            f.reduceat(self.worth, self.starts[:-1], 1) for f in (np.maximum, np.minimum)
        )
        return np.asarray(best - worst).T


def list_finishes(game: Game, base: int) -> Finishes:
    sizes = game.showing.sum(axis=1)
    stakes = np.where(game.showing, game.bets + game.table.antes, np.inf)
    lineups = np.argsort(stakes, axis=1, kind="stable")
    counts = base ** (sizes - 1)
    starts = np.concatenate(([0], counts.cumsum()))
    terminals = np.arange(len(sizes)).repeat(counts)
    line, size = np.arange(game.table.seats), sizes[terminals, None]
    digits = (np.arange(starts[-1]) - starts[terminals])[:, None] // base**line % base
    # A seat that beats all after it pushes each of them down a place.
    beats = digits == base - 1
    in_line = np.where((digits > 0) | (line == size - 1), beats.cumsum(axis=1) - beats, len(line))
    places = np.empty_like(in_line)
    np.put_along_axis(places, lineups[terminals], np.where(line < size, in_line, FOLDED), axis=1)
    return Finishes(sizes, lineups, starts, np.ascontiguousarray(game.worth(terminals, places).T))
