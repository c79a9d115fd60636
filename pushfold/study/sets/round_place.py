"""One table of a `[[preflop]]` section: a depth of its sweep, or a hand of its orbit."""

from dataclasses import dataclass, replace

from pushfold.future.payoffs import Future
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.protocol import Payoffs
from pushfold.spot.spot import Spot
from pushfold.study.sets.setting import Setting


@dataclass(frozen=True)
class RoundPlace:
    setting: Setting
    depth: float
    # In an orbit, how many hands after the table as it was written. With `others`, the short stack
    # is taken to have been first to act.
    hand: int | None = None
    by_opener: bool = False  # whether its book has a page for each seat's raise

    @property
    def spot(self) -> Spot:
        spot = replace(self.setting.spot(self.depth, 0), opening=None)
        if not self.hand:
            return spot
        table = replace(spot.table, stacks=_moved(spot.table.stacks, self.hand))
        if self.setting.others is not None:  # any bounties stay with their seats
            return replace(spot, table=table)
        return Spot(table, _with_heads_moved(spot.payoffs, self.hand))

    def seat_of(self, player: int) -> int:
        """Players are numbered as they sat in the first hand."""
        return (player - (self.hand or 0)) % self.setting.players

    @property
    def label(self) -> str:
        """All that tells it from the set's others."""
        setting = self.setting
        if setting.stacks:
            return replace(setting, stacks=self.spot.table.stacks).label
        whose = "" if setting.others is None else f"{setting.positions[self.seat_of(0)]} "
        return f"{setting.label}, {whose}{self.depth:g} bb"


def _moved(by_seat: tuple[float, ...], hands: int) -> tuple[float, ...]:
    """After each hand, the first to act is the big blind."""
    return by_seat[hands:] + by_seat[:hands]


def _with_heads_moved(payoffs: Payoffs, hands: int) -> Payoffs:
    if isinstance(payoffs, Bounties):
        return replace(payoffs, heads=_moved(payoffs.heads, hands))
    if isinstance(payoffs, Future) and isinstance(payoffs.simpler, Bounties):
        heads = _moved(payoffs.simpler.heads, hands)
        return replace(payoffs, simpler=replace(payoffs.simpler, heads=heads))
    return payoffs
