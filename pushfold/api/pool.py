"""How a player's real opponents play, learnt from the files that a poker site saves."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pushfold.api.result import Drawable, Folder, frame, read_paths
from pushfold.api.review import UnreadResult, read_name
from pushfold.cards import Floats
from pushfold.pool.file import FILE
from pushfold.pool.model import Pool
from pushfold.report.pool import wording
from pushfold.study.histories.reading import read_histories
from pushfold.study.pools.learning import Learning, learn
from pushfold.study.pools.situations import BANDS, Counts, by_stack

if TYPE_CHECKING:
    import pandas as pd

    from pushfold.report.charts.chart import Chart


@dataclass(frozen=True)
class SituationResult:
    """Each tuple has one item for each of the `actions`. Shares are in percent."""

    name: str
    seen: int
    actions: tuple[str, ...]  # a limp is a "call"
    counts: tuple[int, ...]
    pool: tuple[float, ...]  # as fitted, as far as that is trusted
    low: tuple[float, ...]  # the true share is between these 19 times in 20
    high: tuple[float, ...]
    equilibrium: tuple[float, ...]  # at the same seats and stacks
    trust: float


@dataclass(frozen=True)
class DifferenceResult:
    situation: str
    action: str
    finding: str
    evidence: str
    advice: str


@dataclass(frozen=True)
class WinsResult:
    """In big blinds, in 100 short-stacked hands."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class LearntPool(Drawable):
    """Give it to any function's `pool`."""

    hands: int  # that have a decision which it was learnt from
    decisions: int
    shown: int  # of those, with cards that count
    hands_read: int
    absent: int  # decisions that were left out
    repeated: int
    unread: tuple[UnreadResult, ...]
    differences: tuple[DifferenceResult, ...]  # up to three, the largest first
    situations: tuple[SituationResult, ...]
    wins: WinsResult
    notes: tuple[str, ...]
    _learning: Learning = field(repr=False, compare=False)

    @property
    def _pool(self) -> Pool:
        return self._learning.pool

    def to_frame(self) -> "pd.DataFrame":
        """A row for each action of each situation: at all stacks, and then in bands."""
        learning, rows = self._learning, list[dict[str, Any]]()
        whole = ((BANDS[0], BANDS[-1], counts) for counts in learning.situations)
        for low, high, counts in (*whole, *by_stack(learning.seen, learning.counted, self._pool)):
            row = _situation(counts, self._pool)
            about = {"situation": row.name, "from_bb": low, "to_bb": high, "seen": row.seen}
            columns = {"action": row.actions, "count": row.counts}
            shares = {key: getattr(row, key) for key in ("pool", "low", "high", "equilibrium")}
            each = zip(*(columns | shares).values(), strict=True)
            rows += (about | dict(zip((*columns, *shares), own, strict=True)) for own in each)
        return frame(rows)

    def save(
        self, folder: Folder, *, paper: str = "a4", title: str | None = None, full: bool = False
    ) -> list[Path]:
        """Write `pool.toml`, a CSV, and the report and break-even charts as a PDF and pictures."""
        return self._save(folder, paper, title, True, {FILE: self._learning.text.encode()})

    def _charts(self) -> "list[Chart]":
        from pushfold.report.pool.pages import pool_charts

        return pool_charts(self._learning)


def learn_pool(
    paths: Folder | Iterable[Folder], *, hero: str | None = None, player: str | None = None
) -> LearntPool:
    """Learn how the opponents in hand histories play: files, folders or zips.

    The `hero`, who is left out, is whoever the files show cards for, unless named. One `player` is
    learnt from that player's own decisions, and is otherwise taken to be like the rest.
    """
    hero, player = read_name(hero, "hero"), read_name(player, "player")
    learning = learn(read_histories(read_paths(paths), hero), hero, player)
    return LearntPool(
        hands=learning.pool.hands,
        decisions=int(learning.counted.sum()),
        shown=learning.shown,
        hands_read=learning.read,
        absent=int(learning.seen.absent.sum()),
        repeated=learning.repeated,
        unread=tuple(UnreadResult(*unread) for unread in learning.unread),
        differences=tuple(
            DifferenceResult(
                each.counts.situation.name,
                each.counts.actions[each.counts.plainest],
                wording.finding(each.counts),
                wording.evidence(each.counts),
                wording.advice(each),
            )
            for each in learning.differences
        ),
        situations=tuple(_situation(counts, learning.pool) for counts in learning.situations),
        wins=WinsResult(*learning.wins),
        notes=wording.notes(learning),
        _learning=learning,
    )


def _situation(counts: Counts, pool: Pool) -> SituationResult:
    def percents(shares: Floats) -> tuple[float, ...]:
        return tuple((100 * shares).tolist())

    return SituationResult(
        name=counts.situation.name,
        seen=len(counts.rows),
        actions=tuple(counts.actions),
        counts=tuple(counts.made.tolist()),
        pool=percents(counts.pool),
        low=percents(counts.low),
        high=percents(counts.high),
        equilibrium=percents(counts.equilibrium),
        trust=pool.habits[counts.situation.facing].trust,
    )
