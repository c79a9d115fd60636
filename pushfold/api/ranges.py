"""A range, as it was understood."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pushfold.api.result import Result, by_hand, frame
from pushfold.pricing import ranking as rankings
from pushfold.ranges.formats import format_range
from pushfold.ranges.range import Range

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class HandRange(Result):
    text: str  # canonical
    combos: float  # weighted
    percent: float  # 0 to 100
    ranking: str | None  # the order behind any top x%
    hands: dict[str, float]  # mean weight, for those above 0
    _range: Range = field(repr=False, compare=False)
    formatted: str | None = None  # for another tool, if a format was asked for

    def to_frame(self) -> "pd.DataFrame":
        return frame([{"hand": hand, "weight": weight} for hand, weight in self.hands.items()])


def read_range(
    text: rankings.RangeLike, *, ranking: str = rankings.DEFAULT_RANKING, format: str | None = None
) -> HandRange:
    """Read a range in any common notation, or from the file that `@FILE` names.

    The result serves wherever a range does. `format` also writes it for another tool: `plain`,
    `pio`, `flopzilla` or `equilab`.

    >>> read_range("66+, AT+ and A8s+").text
    '66+,A8s+,ATo+'
    """
    found = rankings.read_range(text, ranking)
    hands = {hand: weight for hand, weight in by_hand(found.hand_weights).items() if weight}
    formatted = None if format is None else format_range(found, format)
    return HandRange(
        found.text, found.combos, found.percent, found.ranking, hands, found, formatted
    )
