"""What every way of working out a showdown returns."""

from dataclasses import dataclass

import numpy as np

from pushfold.cards import Flags, Floats, sum_by_hand

WEIGHT, WIN, TIE, SHARE = range(4)


@dataclass(frozen=True)
class Tally:
    """[player, column, combo] sums over deals and boards, each counted by its weight.

    The columns are all of them, those won alone, those tied for best, and the share of the pot.
    """

    sums: Floats
    std_errors: Floats | None = None  # of each player's equity; None if exact

    def overall(self, column: int) -> Floats:
        """By player."""
        return np.asarray(self.sums[:, column].sum(axis=1) / self.sums[:, WEIGHT].sum(axis=1))

    def equity_by_combo(self, player: int) -> Floats:
        """NaN where the player cannot hold the combo."""
        return _ratio(self.sums[player, SHARE], self.sums[player, WEIGHT])

    def equity_by_hand(self, player: int) -> Floats:
        return _ratio(*sum_by_hand(self.sums[player, [SHARE, WEIGHT]], axis=1))


def outcome_columns(on_top: Flags) -> Floats:
    """[player, column, case], from whether each player has the best hand in each case."""
    winners = on_top.sum(axis=0)
    columns = (winners > 0, on_top & (winners == 1), on_top & (winners > 1), on_top / winners)
    return np.stack(np.broadcast_arrays(*columns), axis=1)


def _ratio(part: Floats, whole: Floats) -> Floats:
    return np.asarray(np.divide(part, whole, out=np.full(len(whole), np.nan), where=whole > 0))
