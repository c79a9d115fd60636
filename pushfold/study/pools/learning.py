"""From hand histories to a pool."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pushfold.cards import Flags
from pushfold.errors import quote
from pushfold.pool.file import FILE, pool_of, text_of
from pushfold.pool.model import Pool
from pushfold.spot.payoffs.summaries import Summary
from pushfold.study.histories.hand import Unread
from pushfold.study.histories.reading import Found, nothing_read
from pushfold.study.pools import adjusting
from pushfold.study.pools.fitting import Fit, fit
from pushfold.study.pools.observing import Observed, no_decisions, observe, unknown_player
from pushfold.study.pools.situations import Counts, counts_by_situation
from pushfold.study.sets.pool_tables import pool_pushes
from pushfold.study.sets.stack_table import StackTable


@dataclass(frozen=True, eq=False)
class Learning:
    """A pool, with what it was learnt from. The rest is worked out when it is first wanted."""

    pool: Pool  # as its file gives it
    text: str
    fit: Fit
    seen: Observed
    counted: Flags  # [turn]
    read: int  # hands
    unread: list[Unread]
    repeated: int

    @property
    def usual(self) -> adjusting.UsualTable:
        return adjusting.UsualTable(self.seen.usual_seats, self.seen.usual_blinds)

    @property
    def shown(self) -> int:
        """How many of its decisions have cards that count."""
        return int((self.seen.hands[self.counted] >= 0).sum())

    @cached_property
    def situations(self) -> list[Counts]:
        return counts_by_situation(self.seen, self.counted, self.pool)

    @cached_property
    def differences(self) -> list[adjusting.Difference]:
        return adjusting.differences(self.situations, self.pool, self.usual)

    @cached_property
    def wins(self) -> adjusting.Wins:
        return adjusting.wins(self.fit, self.pool, self.usual)

    @cached_property
    def break_even(self) -> list[StackTable]:
        """From each seat at the usual table, the small blind first."""
        seats, blinds = self.usual
        return pool_pushes(self.pool.name, self.pool, blinds, seats, range(seats - 1)[::-1])


def learn(
    read: Iterable[Found | Summary | Unread], hero: str | None = None, player: str | None = None
) -> Learning:
    """From every seat but the hero's, or from one `player`, who is taken to be much like those."""
    found, summaries, unread, repeated = list[Found](), list[Summary](), list[Unread](), 0
    for each in read:
        if isinstance(each, Unread):
            unread.append(each)
        elif isinstance(each, Summary):
            summaries.append(each)
        elif each.repeated:
            repeated += 1
        else:
            found.append(each)
    if not found:
        raise nothing_read(unread)
    if player is not None and not any(player in each.hand.names for each in found):
        raise unknown_player("player", player, found)
    seen = observe(found, summaries, hero, player)
    is_player = seen.players == seen.names.get(player or "", -1)
    counted = seen.counted & (is_player | (player is None))
    if not counted.any():
        raise no_decisions("an opponent" if player is None else quote(player))
    fitted = fit(seen, seen.counted & ~is_player)
    if player is not None:
        fitted = fit(seen, counted, among=fitted.pool)
    name = "Your opponents" if player is None else "One opponent"
    text = text_of(replace(fitted.pool, name=name, hands=len(np.unique(seen.deals[counted]))))
    pool = replace(pool_of(text, name), source=FILE)
    return Learning(pool, text, fitted, seen, counted, len(found), unread, repeated)
