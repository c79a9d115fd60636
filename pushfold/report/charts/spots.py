"""A handout for one solved spot: an overview, the calls, and a page of gains for each decision."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from pushfold.cards import Floats
from pushfold.report import wording
from pushfold.report.charts.assumptions import (
    SIDES,
    Note,
    adjusting_note,
    bounty_in_blinds,
    limit_sentences,
    opening_sentence,
    quality_of,
    rounded_up,
    seats_sentence,
    situation,
)
from pushfold.report.charts.by_stack import play_pages
from pushfold.report.charts.chart import Chart
from pushfold.report.charts.plays import Play, held_by, play_legend
from pushfold.report.charts.seating import draw_seating
from pushfold.report.charts.solved import SolvedSpot
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import BLANK, INK, Grid, gain_text
from pushfold.report.drawing.heatmap import draw_page
from pushfold.report.drawing.panels import draw_panels, draw_small_heading
from pushfold.spot.payoffs.protocol import big_blind_worth
from pushfold.spot.positions import seat_in_words

_ON_OVERVIEW = 9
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
        charts = [replace(handout.chart(only), as_picture=True)]
    locks = solved.adjustment.locks if solved.adjustment else {}
    locked = [(n, hands.weights.tolist(), hands.ranking) for n, hands in sorted(locks.items())]
    question = (solved.spot, only, locked, solved.adjustment and solved.adjustment.habit)
    return [replace(chart, name=name, question=question) for chart in charts]


class Handout:
    def __init__(self, solved: SolvedSpot, label: str = "") -> None:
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
        parts = (f"{self.table.seats} seats", self.spot.payoffs.label, self.table.blinds.antes_text)
        self.label = label or ", ".join(filter(None, parts))
        self.kind = "Best response" if adjustment else "Nash equilibrium"

    def charts(self) -> list[Chart]:
        """The overview comes first."""
        few = self.table.seats <= _FEW_SEATS
        # A seat that posting has put all-in is faced by every decision after it.
        numbers = [n for n, play in enumerate(self.plays) if few or len(play.decision.faces) < 2]
        numbers.sort(key=lambda number: len(self.plays[number].decision.faces))
        if not numbers:
            return []
        plays = [self.plays[number] for number in numbers]
        shown = plays if len(plays) <= _ON_OVERVIEW else _one_for_each_seat(plays)
        draw = partial(self._draw_overview, shown)
        charts = [Chart("", "Overview", draw=draw, front=True, part="overview")]
        if len(shown) < len(plays):
            calls = [play for play in plays if play.decision.faces]
            notes = [("Stacks", self._stacks), *self._notes]
            pages = play_pages("The calls", f"{self.kind} · {self.label}", calls, notes)
            charts += [Chart("", "The calls", draw=page, as_picture=False) for page in pages]
        return charts + [self.chart(number) for number in numbers]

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
        spot, solved, positions = self.spot, self.solved, self.table.positions
        blinds = wording.blinds_line(self.table.blinds, self.table.has_small_blind)
        notes = [
            ("Game", f"{blinds} {seats_sentence(positions)}".rstrip()),
            ("Opener", opening_sentence(positions, spot.opening) if spot.opening else ""),
            ("Prizes", spot.payoffs.description),
            ("Pool", self._habits()),
            ("Limits", limit_sentences([spot], solved.notes)),
            quality_of(spot, f"{rounded_up(float(solved.solution.exploitability))} {self._unit}"),
        ]
        return [(label, text) for label, text in notes if text]

    @property
    def _unit(self) -> str:
        return "bb" if self.spot.payoffs.unit == "bb" else "in money"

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

    def _draw_overview(self, plays: Sequence[Play], canvas: Canvas) -> None:
        stacks = "/".join(f"{stack:.4g}" for stack in self.table.stacks)
        top = draw_small_heading(canvas, f"The table: {stacks} bb", f"{self.kind} · {self.label}")
        lines = [self._seat_line(seat, plays) for seat in range(self.table.seats)]
        middle = f"{self.table.positions[0]} acts first. Stacks are before posting."
        top = draw_seating(canvas, top, self.table, lines, middle)
        panels = [play.panel(wording.caption(play.decision)) for play in plays]
        notes = [("Reading", SIDES), *self._adjusting(range(self.table.seats)), *self._notes]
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

    def _draw_decision(self, number: int, title: str, canvas: Canvas) -> None:
        play, worth = self.plays[number], self._worths[self.plays[number].decision.seat]
        decision, gains = play.decision, self.solved.solution.gains[number]
        unit = "big blinds"
        if self._unit != "bb":
            unit = f"big blinds' worth: one is worth {wording.amount(worth)} in money to this seat"
        if np.isnan(worth):
            unit, worth = "money", 1.0
        cells = [
            cell if cell.fill == BLANK else replace(cell, text=gain_text(gain), ink=INK)
            for cell, gain in zip(play.cells(), (gains / worth).tolist(), strict=True)
        ]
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
