"""A handout for one solved spot: two pages, and in full a page of gains for each decision."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from pushfold.cards import Floats
from pushfold.nash.limits import DEEP_NOTE
from pushfold.report import wording
from pushfold.report.charts.assumptions import (
    Note,
    adjusting_note,
    bounty_in_blinds,
    limit_sentences,
    opening_sentence,
    seats_sentence,
    situation,
    trust_of,
)
from pushfold.report.charts.by_stack import IN_WORDS, play_pages, play_rows, row_pages
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.plays import Play, held_by, play_legend
from pushfold.report.charts.seating import draw_table, stacks_words
from pushfold.report.charts.solved import SolvedSpot
from pushfold.report.charts.stakes import stakes_label, stakes_sentences
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import BLANK, INK, Cell, Grid, gain_text
from pushfold.report.drawing.heatmap import draw_page
from pushfold.report.drawing.panels import (
    PANELS_ON_PAGE,
    draw_panels,
    draw_small_heading,
    fit_on_a_page,
)
from pushfold.spot.payoffs.protocol import big_blind_worth
from pushfold.spot.positions import seat_in_words

_MORE = ("More", "The full handout has the early seats' calls.")
_FEW_SEATS = 3  # past this there are too many calls for a picture each, and overcalls for a page
_LEAST_PRINTED = 5e-5  # bb a hand
_NOTHING = 1e-9  # a big blind worth less than this share of a point is no unit for gains


def answer_charts(solved: SolvedSpot, only: int | None = None) -> list[Chart]:
    """`only` picks one decision to draw."""
    handout, table = Handout(solved), solved.spot.table
    name = f"nash {' '.join(f'{stack:.3g}' for stack in table.stacks)}"
    if table.seats > 2 and len(set(table.stacks)) == 1:
        name = f"nash {table.seats} seats {table.stacks[0]:.3g} bb"
    charts = handout.charts()
    if only is not None:
        name = f"{name} {wording.file_words(solved.solution.decisions[only])}"
        charts = [replace(handout.chart(only), as_picture=True, priority=Priority.SHEET)]
    locks = solved.adjustment.locks if solved.adjustment else {}
    locked = [(n, hands.weights.tolist(), hands.ranking) for n, hands in sorted(locks.items())]
    question = (solved.spot, only, locked, solved.adjustment and solved.adjustment.habit)
    return [replace(chart, name=name, question=question) for chart in charts]


class Handout:
    def __init__(
        self, solved: SolvedSpot, label: str = "", starting_bounty: float | None = None
    ) -> None:
        self._starting_bounty = starting_bounty
        self.solved, self.spot, self.table = solved, solved.spot, solved.spot.table
        adjustment = solved.adjustment
        self.plays = [
            Play(
                decision,
                solved.solution.frequencies[number],
                held_by(decision, self.spot.opening),
                adjustment.equilibrium[number] if adjustment else None,
                bool(adjustment and number in adjustment.locks),
            )
            for number, decision in enumerate(solved.solution.decisions)
        ]
        parts = (
            f"{self.table.seats} seats",
            stakes_label(self.spot.payoffs),
            self.table.blinds.antes_text,
        )
        self.label = label or ", ".join(filter(None, parts))
        self.kind = "Best response" if adjustment else "Nash equilibrium"

    def charts(self) -> list[Chart]:
        """The first two are the handout."""
        few = self.table.seats <= _FEW_SEATS
        # A seat that posting has put all-in is faced by every decision after it.
        numbers = [n for n, play in enumerate(self.plays) if few or len(play.decision.faces) < 2]
        numbers.sort(key=lambda number: len(self.plays[number].decision.faces))
        if not numbers:
            return []
        plays = [self.plays[number] for number in numbers]
        each = _one_for_each_seat(plays)
        shown = [play for play in each if not play.decision.faces][-PANELS_ON_PAGE:]
        if len(plays) <= PANELS_ON_PAGE:
            shown = plays[:4]
        elif len(each) <= PANELS_ON_PAGE:
            shown = each
        rest = [play for play in plays if play not in shown]
        overview = partial(self._draw_overview, shown, each)
        charts = [
            Chart("", "Overview", draw=overview, priority=Priority.SHEET, part="overview"),
            self._back(rest) if rest else self._gains(numbers[:2]),
        ]
        return charts + [self.chart(number) for number in numbers]

    def _back(self, plays: Sequence[Play]) -> Chart:
        """In words if there are many, and without the rarest calls if even those do not fit."""
        title = "The calls" if all(play.decision.faces for play in plays) else "The other ranges"
        subtitle, notes = f"{self.kind} · {self.label}", [self._limits, *self._notes]
        notes = [note for note in notes if note[1]]
        if len(plays) <= PANELS_ON_PAGE:
            return page(title, play_pages(title, subtitle, plays, notes)[0], Priority.SHEET)
        kept = sorted(plays, key=lambda play: (bool(play.decision.faces), -play.decision.seat))
        while not fit_on_a_page(play_rows(kept), [IN_WORDS, _MORE, *notes]):
            kept.pop()
        notes[:0] = [_MORE] * (len(kept) < len(plays))
        return page(title, row_pages(title, subtitle, play_rows(kept), notes)[0], Priority.SHEET)

    def _gains(self, numbers: Sequence[int]) -> Chart:
        title, plays = "What each hand gains", [self.plays[number] for number in numbers]

        def draw(canvas: Canvas) -> None:
            panels = [
                replace(play.panel(wording.caption(play.decision)), cells=self._gain_cells(number))
                for play, number in zip(plays, numbers, strict=True)
            ]
            unit = self._gain_unit(plays[0].decision.seat, False)
            reading = f"Under each hand is what going all-in or calling gains, in {unit}."
            notes = [note for note in (("Reading", reading), self._limits, *self._notes) if note[1]]
            top = draw_small_heading(canvas, title, f"{self.kind} · {self.label}")
            draw_panels(canvas, top, panels, play_legend(plays), notes)

        return page(title, draw, Priority.SHEET)

    def chart(self, number: int) -> Chart:
        decision = self.plays[number].decision
        second = decision.action_words[1] if decision.choices == decision.action_words else "not"
        title = f"{decision.title}: {wording.action(decision)} or {second}"
        line, tag = wording.contents_line(decision)
        return Chart(
            "",
            title,
            draw=partial(self._draw_decision, number, title),
            as_picture=self.table.seats <= _FEW_SEATS or not decision.faces,
            line=line,
            tag=tag,
            part=wording.file_words(decision),
        )

    @cached_property
    def _worths(self) -> Floats:
        """[seat] of a big blind, or NaN where chips are worth nothing to it."""
        payoffs, stacks = self.spot.payoffs, self.spot.stacks
        worths = big_blind_worth(payoffs, stacks)
        return np.where(worths > _NOTHING * payoffs.point(stacks), worths, np.nan)

    @cached_property
    def _stacks(self) -> str:
        seats = zip(self.table.positions, self.table.stacks, strict=True)
        return ", ".join(f"{name} {stack:.4g}" for name, stack in seats) + " bb, before posting."

    @cached_property
    def _notes(self) -> list[Note]:
        spot, positions = self.spot, self.table.positions
        blinds = wording.blinds_line(self.table.blinds, self.table.has_small_blind)
        in_points = float(self.solved.solution.exploitability) / spot.payoffs.point(spot.stacks)
        notes = [
            ("Game", f"{blinds} {seats_sentence(positions)}".rstrip()),
            ("Opener", opening_sentence(positions, spot.opening) if spot.opening else ""),
            ("Prizes", stakes_sentences(spot.payoffs, positions, self._starting_bounty)),
            ("Pool", self._habits()),
            trust_of([spot], in_points),
        ]
        return [(label, text) for label, text in notes if text]

    @cached_property
    def _limits(self) -> Note:
        """What the line on trust leaves out."""
        limits = limit_sentences([self.spot], self.solved.notes)
        return "Limits", limits.replace(DEEP_NOTE, "").strip()

    def _habits(self) -> str:
        if not (adjustment := self.solved.adjustment):
            return ""
        return adjustment.habit or " ".join(
            f"{self.solved.solution.decisions[number].title} is locked to {hands.describe()}."
            for number, hands in adjustment.locks.items()
        )

    def _adjusting(self, seats: Sequence[int]) -> list[Note]:
        adjustment = self.solved.adjustment
        if not adjustment or adjustment.risks is None:
            return []
        wins, risks = adjustment.wins / self._worths, adjustment.risks / self._worths
        return adjusting_note(
            (self.table.positions[seat], wins[seat], risks[seat])
            for seat in seats
            if max(wins[seat], risks[seat]) >= _LEAST_PRINTED
        )

    def _draw_overview(self, plays: Sequence[Play], each: Sequence[Play], canvas: Canvas) -> None:
        title = f"The table: {stacks_words(self.table)}"
        top = draw_small_heading(canvas, title, f"{self.kind} · {self.label}")
        lines = [self._seat_line(seat, each) for seat in range(self.table.seats)]
        top = draw_table(canvas, top, self.table, lines, len(plays))
        panels = [play.panel(wording.caption(play.decision)) for play in plays]
        notes = [*self._adjusting(range(self.table.seats)), *self._notes]
        draw_panels(canvas, top, panels, play_legend(plays), notes)

    def _seat_line(self, seat: int, plays: Sequence[Play]) -> str:
        opening = self.spot.opening
        if opening and seat <= opening.seat:
            return wording.opening_words(opening) if seat == opening.seat else "has folded"
        for play in plays:
            if play.decision.seat == seat:
                words = wording.caption(play.decision).removeprefix(f"{play.decision.position} ")
                return f"{words} {play.percent:.1f}%"
        return "all-in by posting" if self.table.is_forced(seat) else "has no choice"

    def _gain_cells(self, number: int) -> list[Cell]:
        play, worth = self.plays[number], self._worths[self.plays[number].decision.seat]
        gains = self.solved.solution.gains[number] / (1.0 if np.isnan(worth) else worth)
        return [
            cell if cell.fill == BLANK else replace(cell, text=gain_text(gain), ink=INK)
            for cell, gain in zip(play.cells(), gains.tolist(), strict=True)
        ]

    def _gain_unit(self, seat: int, with_worth: bool = True) -> str:
        if self.spot.payoffs.unit == "bb":
            return "big blinds"
        if np.isnan(worth := self._worths[seat]):
            return "money"
        each = f": one is worth {wording.amount(worth)} in money to this seat"
        return f"big blinds' worth{each * with_worth}"

    def _draw_decision(self, number: int, title: str, canvas: Canvas) -> None:
        play, cells = self.plays[number], self._gain_cells(number)
        decision, unit = play.decision, self._gain_unit(play.decision.seat)
        first, second = decision.action_words
        reading = f"Under each hand is what it gains by choosing {first} over {second}, in {unit}."
        needs = ", ".join(f"{x:.1%} with {by}" for by, x in self.solved.required.get(number, ()))
        bounty = bounty_in_blinds(self.spot, decision)
        notes = [
            (wording.action(decision).capitalize(), wording.range_line(play.hands)),
            ("Changes", play.changes()),
            *self._adjusting([] if play.locked else [decision.seat]),
            ("Equity", needs and f"If the rest fold and no pot is split, a call needs {needs}."),
            ("Bounty", f"A knockout is worth {bounty:.1f} bb more in the pot." * bool(bounty)),
            ("Reading", f"{situation(decision)} {reading}".lstrip()),
            ("Stacks", self._stacks),
            *self._notes,
        ]
        seat = seat_in_words(decision.positions, decision.seat)
        subtitle = f"{'Locked range' if play.locked else self.kind} · {self.label} · {seat}"
        grid = Grid(cells, play_legend([play]), "")
        draw_page(canvas, title, subtitle, grid, [note for note in notes if note[1]])


def _one_for_each_seat(plays: Sequence[Play]) -> list[Play]:
    """Its push, or failing that its call of the last seat that can push."""
    chosen = {play.decision.seat: play for play in sorted(plays, key=lambda p: p.decision.faces)}
    chosen |= {play.decision.seat: play for play in plays if not play.decision.faces}
    return [chosen[seat] for seat in sorted(chosen)]
