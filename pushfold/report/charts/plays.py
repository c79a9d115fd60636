"""One decision's range at one table, as a small grid or as a line of words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats
from pushfold.ranges.range import Range
from pushfold.report import wording
from pushfold.report.drawing.canvas import MUTED
from pushfold.report.drawing.cells import BLANK, PAPER, Cell, shade
from pushfold.report.drawing.panels import Panel, Row
from pushfold.spot.decisions import Decision
from pushfold.spot.solution import SPECK
from pushfold.spot.spot import Opening

_PLAYED, _MIXED = Cell("", shade(0.67)), Cell("", shade(0.35))
_PASSED = Cell("", PAPER, ink=MUTED)
UNHELD = Cell("", BLANK, ink="#98a1aa")  # a hand that the opener did not open
_JOINS, _LEAVES = Cell("", shade(1), underlined=True), Cell("", PAPER, struck=True)


def held_by(decision: Decision, opening: Opening | None) -> Floats:
    """[hand] how often the seat gets to the decision with it: always, unless it opened."""
    return np.array(opening.weights) if opening and opening.seat == decision.seat else np.ones(169)


@dataclass(frozen=True, eq=False)
class Play:
    decision: Decision
    frequencies: Floats
    held: Floats
    equilibrium: Floats | None = None  # the frequencies that it was adjusted from, if it was
    locked: bool = False

    @property
    def hands(self) -> Range:
        return Range.of_hands(self.frequencies * self.held)

    @property
    def percent(self) -> float:
        return float(100 * HAND_CHANCE @ (self.frequencies * self.held))

    @cached_property
    def played(self) -> Flags:
        return np.asarray((self.frequencies >= 0.5) & (self.held > 0))

    @cached_property
    def changed(self) -> Flags:
        """The hands that join the range or leave it."""
        if self.equilibrium is None or self.locked:
            return np.zeros(169, bool)
        return np.asarray(self.played != ((self.equilibrium >= 0.5) & (self.held > 0)))

    def changes(self) -> str:
        """Such as `Join: K9o, Q9o. Leave: 54s.`"""
        moves = (("Join", self.changed & self.played), ("Leave", self.changed & ~self.played))
        return " ".join(
            f"{verb}: {wording.hands_text(Range.of_hands(hands))}."
            for verb, hands in moves
            if hands.any()
        )

    def cells(self) -> list[Cell]:
        cells = []
        for hand, frequency in enumerate(self.frequencies.tolist()):
            cell = _PASSED if frequency < SPECK else _MIXED if frequency < 1 - SPECK else _PLAYED
            if self.changed[hand]:
                cell = _JOINS if self.played[hand] else _LEAVES
            cells.append(cell if self.held[hand] else UNHELD)
        return cells

    def panel(self, caption: str, refers: str = "") -> Panel:
        before = self.frequencies if self.equilibrium is None else self.equilibrium
        widths = (f"{HAND_CHANCE @ (row * self.held):.1%}" for row in (self.frequencies, before))
        aside = "pool " * self.locked + ", from ".join(dict.fromkeys(widths))
        return Panel(caption, self.cells(), aside, refers)

    def row(self, group: str, name: str) -> Row:
        hands = wording.hands_text(Range.of_hands(self.played))
        if self.played.all() or (not self.held.all() and self.played[self.held > 0].all()):
            hands = "any two cards" if self.held.all() else "all that opened"
        return Row(group, name, f"{self.percent:.1f}%", f"{hands}. {self.changes()}".rstrip(". "))


def play_legend(plays: Sequence[Play]) -> list[Cell]:
    """What each kind of cell in these means."""
    actions = [
        " or ".join(dict.fromkeys(play.decision.choices[side] for play in plays)) for side in (0, 1)
    ]
    meanings = {
        _PLAYED: actions[0],
        _MIXED: "mixed: either",
        _PASSED: actions[1],
        _JOINS: "joins the range",
        _LEAVES: "leaves the range",
        UNHELD: "not opened",
    }
    used = {_PLAYED, _PASSED}.union(*(play.cells() for play in plays))
    return [
        replace(cell, text=text, ink=_PLAYED.ink) for cell, text in meanings.items() if cell in used
    ]
