"""The one range type, and its canonical text."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from pushfold.cards import (
    COMBO_CARDS,
    COMBO_HAND,
    FIRST_COMBO,
    HAND_COMBOS,
    HANDS,
    Flags,
    Floats,
    card_names,
    hand_number,
    sum_by_hand,
)

# The lines of the grid that `+` and spans run along, best hand first.
_LINES = [[hand_number(rank, rank, False) for rank in range(12, -1, -1)]] + [
    [hand_number(high, low, suited) for low in range(high - 1, -1, -1)]
    for high in range(12, 0, -1)
    for suited in (True, False)
]


@dataclass(frozen=True, eq=False)
class Range:
    weights: Floats  # 0 to 1, for each combo
    ranking: str | None = None  # the order behind any top x% in its text

    @classmethod
    def of_hands(cls, hand_weights: Floats | Flags, ranking: str | None = None) -> "Range":
        return cls(np.asarray(hand_weights, dtype=np.float64)[COMBO_HAND], ranking)

    @property
    def combos(self) -> float:
        return float(self.weights.sum())

    @property
    def percent(self) -> float:
        return 100 * self.combos / 1326

    @property
    def hand_weights(self) -> Floats:
        """Each hand's mean weight."""
        mean = sum_by_hand(self.weights) / HAND_COMBOS
        return np.asarray(np.where(self._even, self.weights[FIRST_COMBO], mean))

    @property
    def same_in_all_suits(self) -> bool:
        return bool(self._even.all())

    @property
    def without_suits(self) -> "Range":
        """Before the flop no suit is better than another, so `AhKh,AsKs` is half of AKs."""
        return Range.of_hands(self.hand_weights, self.ranking)

    @cached_property
    def text(self) -> str:
        """A short text that reads back as exactly these weights. `formats` has the others."""
        if not self.weights.any():
            return "none"
        if (self.weights == 1).all():
            return "random"
        return ",".join(
            part if weight == 1 else f"{part}:{np.format_float_positional(weight)}"
            for part, weight in self.parts()
        )

    def rounded(self, decimals: int) -> "Range":
        return Range(self.weights.round(decimals), self.ranking)

    def describe(self) -> str:
        return describe_width(self.combos, self.ranking)

    @cached_property
    def _even(self) -> Flags:
        """Whether all of a hand's combos have one weight."""
        lowest = np.minimum.reduceat(self.weights, FIRST_COMBO)
        return np.asarray(lowest == np.maximum.reduceat(self.weights, FIRST_COMBO))

    def parts(self) -> Iterator[tuple[str, float]]:
        """Runs of hands, then single combos, each with its weight. None overlap."""
        whole = np.where(self._even, self.weights[FIRST_COMBO], 0).tolist()
        for line in _LINES:
            for weight, hands in groupby(line, key=whole.__getitem__):
                if weight:
                    yield _run_text(list(hands), line[0]), weight
        for combo in np.flatnonzero(~self._even[COMBO_HAND] & (self.weights > 0)):
            yield card_names(COMBO_CARDS[combo]), self.weights[combo]


def describe_width(combos: float, ranking: str | None) -> str:
    """The width, and the ranking if there is one: what belongs beside a range's text."""
    count = f"{round(combos, 2):,g} combo{'' if combos == 1 else 's'}"
    ranked = f", by the {ranking} ranking" if ranking else ""
    return f"{100 * combos / 1326:.1f}% of hands, {count}{ranked}"


def _run_text(run: list[int], top_of_line: int) -> str:
    # A lone hand never takes `+`, so T9s+, which tools read differently, is never written.
    if len(run) == 1:
        return HANDS[run[0]]
    if run[0] == top_of_line:
        return f"{HANDS[run[-1]]}+"
    return f"{HANDS[run[0]]}-{HANDS[run[-1]]}"
