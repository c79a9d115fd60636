"""A handout for one solved round: the table at a glance, and a page for each main decision."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from pushfold.report import wording
from pushfold.report.charts.assumptions import SIDES, Note, seats_sentence
from pushfold.report.charts.chart import Chart
from pushfold.report.charts.seating import draw_seating
from pushfold.report.drawing.action_cells import ABSENT, action_cells, action_fills
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import Cell, Grid, gain_text
from pushfold.report.drawing.heatmap import draw_page
from pushfold.report.drawing.panels import Panel, draw_panels, draw_small_heading
from pushfold.report.round_wording import action_lines, ranges_so_far
from pushfold.spot.betting import FOLD, ActionKind, Line
from pushfold.spot.lines import action_word, action_words, does, line_name, line_title, steps
from pushfold.spot.positions import seat_in_words
from pushfold.spot.rounds import Round

_ON_A_PAGE = 9
_COMMON = 0.02  # a decision that is rarer gets no page unless it is asked for
_STRIPES = "A striped hand mixes its actions in those shares."
_KINDS = {
    ActionKind.FOLD: "fold or check",
    ActionKind.CHECK: "fold or check",
    ActionKind.CALL: "limp or call",
    ActionKind.RAISE: "raise",
    ActionKind.ALL_IN: "all-in",
}


def answer_charts(
    solved: Round, asked: Line | None, given: Sequence[str], limits: Sequence[str]
) -> list[Chart]:
    handout, table = RoundHandout(solved, given, limits), solved.spot.table
    name = f"preflop {' '.join(f'{stack:.3g}' for stack in table.stacks)}"
    if table.seats > 2 and len(set(table.stacks)) == 1:
        name = f"preflop {table.seats} seats {table.stacks[0]:.3g} bb"
    if asked is None:
        return [replace(chart, name=name) for chart in handout.charts()]
    chart = handout.chart(solved.numbers[asked])
    return [replace(chart, name=f"{name} {chart.part}", as_picture=True)]


class RoundHandout:
    def __init__(
        self, solved: Round, given: Sequence[str], limits: Sequence[str], label: str = ""
    ) -> None:
        self.solved, self.table = solved, solved.spot.table
        self._given, self._limits = given, limits
        parts = (
            f"{self.table.seats} seats",
            solved.spot.payoffs.label,
            self.table.blinds.antes_text,
        )
        self.subtitle = f"The best play · {label or ', '.join(filter(None, parts))}"

    def charts(self, start: Line = (), in_detail: bool = True) -> list[Chart]:
        """First the overview: each seat's turn, if all fold to it after the `start`."""
        decisions = enumerate(self.solved.decisions)
        under = [(n, d.line[len(start) :]) for n, d in decisions if d.line[: len(start)] == start]
        firsts = [n for n, rest in under if all(turn.action == FOLD for turn in rest)]
        answers = self._answers([n for n, _ in under if n not in firsts], len(start))
        shown = (firsts + answers)[:4] if self.table.seats == 2 else firsts
        draw = partial(self._draw_overview, shown, True)
        charts = [Chart("", "Overview", draw=draw, front=True, part="overview")]
        if answers and self.table.seats > 2:
            draw = partial(self._draw_overview, answers, False)
            charts.append(Chart("", "The answers", draw=draw, as_picture=False, front=True))
        return charts + [self.chart(number) for number in firsts + answers if in_detail]

    def chart(self, number: int) -> Chart:
        states = self.solved.states(self.solved.decisions[number].line)
        return Chart(
            "",
            line_title(states),
            draw=partial(self._draw_decision, number),
            as_picture=self.table.seats <= 3 or not states[-1].entered,
            part=line_name(states).replace(":", " v "),
        )

    def _answers(self, later: list[int], start: int) -> list[int]:
        """At a full table, the big blind's to each seat's usual way in. Else the commonest."""
        solved, seats = self.solved, self.table.seats
        later.sort(key=lambda number: -solved.reach[number])
        if seats <= 3 or start:
            least = _COMMON * solved.reach[later[:1]].sum() if start else _COMMON
            return sorted([n for n in later if solved.reach[n] >= least][: _ON_A_PAGE - 1])
        by_opener: dict[frozenset[int], int] = {}
        for number in later:
            betting = solved.betting(number)
            if betting.seat == seats - 1 and len(betting.entered) == 1:
                by_opener.setdefault(betting.entered, number)
        return sorted(by_opener.values())

    @cached_property
    def _notes(self) -> list[Note]:
        table = self.table
        blinds = wording.blinds_line(table.blinds, table.has_small_blind)
        notes = [
            ("Game", f"{blinds} {seats_sentence(table.positions)}".rstrip()),
            ("Prizes", self.solved.spot.payoffs.description),
            ("Pool", " ".join(self._given)),
            ("Limits", " ".join(self._limits)),
        ]
        return [(label, text) for label, text in notes if text]

    @cached_property
    def _stacks(self) -> Note:
        seats = zip(self.table.positions, self.table.stacks, strict=True)
        return "Stacks", ", ".join(f"{name} {x:.4g}" for name, x in seats) + " bb, before posting."

    def _draw_overview(self, numbers: Sequence[int], with_table: bool, canvas: Canvas) -> None:
        stacks = "/".join(f"{stack:.4g}" for stack in self.table.stacks) + " bb"
        if len(set(self.table.stacks)) == 1:
            stacks = f"{self.table.stacks[0]:.4g} bb each"
        title = f"The table: {stacks}" if with_table else f"When a seat has come in: {stacks}"
        top = draw_small_heading(canvas, title, self.subtitle)
        if with_table:
            lines = [self._seat_line(seat, numbers) for seat in range(self.table.seats)]
            middle = f"{self.table.positions[0]} acts first. Stacks are before posting."
            top = draw_seating(canvas, top, self.table, lines, middle)
        panels = [round_panel(self.solved, number) for number in numbers]
        notes = [("Reading", f"{SIDES} {_STRIPES}"), *self._notes]
        draw_panels(canvas, top, panels, round_legend(self.solved, numbers), notes)

    def _seat_line(self, seat: int, numbers: Sequence[int]) -> str:
        solved = self.solved
        states = solved.states(solved.decisions[numbers[0]].line)
        if did := [does(state, action) for state, action in steps(states) if state.seat == seat]:
            return did[-1]
        for number in numbers:
            if (
                solved.decisions[number].seat == seat
                and solved.betting(number).entered == states[-1].entered
            ):
                return f"plays {1 - solved.shares(number)[1]:.0%}"
        if seat not in states[-1].playing:
            return "has folded"
        return "all-in by posting" if self.table.is_forced(seat) else "waits"

    def _draw_decision(self, number: int, canvas: Canvas) -> None:
        solved, decision = self.solved, self.solved.decisions[number]
        betting, worth = solved.betting(number), solved.blind_worth[decision.seat]
        grid, lines = decision_grid(solved, number), action_lines(solved, number)
        first, unit = action_word(betting, decision.actions[1]), "big blinds"
        if solved.spot.payoffs.unit != "bb":
            unit += f"' worth: one is worth {wording.amount(worth)} in money to this seat"
        reading = (
            f"Each hand has its usual play, and what that gains over a {first}, in {unit}. Under a "
            f"{first} is the best other play's number. {_STRIPES}"
        )
        notes = [
            *((words.split()[0].capitalize(), hands) for words, share, hands in lines[1:] if share),
            ("So far", " ".join(ranges_so_far(solved, number, own=False))),
            ("Reading", reading + " A grey hand does not come this way." * (ABSENT in grid.cells)),
            self._stacks,
            *self._notes,
        ]
        title = line_title(solved.states(decision.line))
        subtitle = f"{self.subtitle} · {seat_in_words(decision.positions, decision.seat)}"
        draw_page(canvas, title, subtitle, grid, [n for n in notes if n[1]])


def decision_grid(solved: Round, number: int, every_hand: bool = False) -> Grid:
    """Each hand's usual play and its gain in big blinds' worth, if it comes this way."""
    decision = solved.decisions[number]
    betting, order = solved.betting(number), solved.order(number)
    actions, worth = [decision.actions[n] for n in order], solved.blind_worth[decision.seat]
    strategy, gains = solved.strategy[number, order], solved.values[number, order] / worth
    fills = action_fills(actions)
    cells = action_cells(fills, strategy, solved.held(number) + every_hand)
    for hand, main in enumerate(strategy.argmax(axis=0)):
        if cells[hand] != ABSENT:
            shown = gains[main, hand] if main else gains[1:, hand].max()
            word = action_word(betting, actions[main])
            cells[hand] = replace(cells[hand], text=word, detail=gain_text(round(shown, 2) + 0.0))
    lines = action_lines(solved, number)
    legend = [
        Cell(f"{words} {share:.1%}", fill)
        for (words, share, _), fill in zip(lines, fills, strict=True)
    ]
    return Grid(cells, legend, "")


def round_panel(solved: Round, number: int) -> Panel:
    decision, order, betting = (
        solved.decisions[number],
        solved.order(number),
        solved.betting(number),
    )
    fills = action_fills([decision.actions[n] for n in order])
    cells = action_cells(fills, solved.strategy[number, order], solved.held(number))
    turns, shares = steps(solved.states(decision.line)), solved.shares(number)
    did = ", ".join(
        f"{decision.positions[state.seat]} {does(state, action)}" for state, action in turns
    )
    aside = " · ".join(
        f"{action_words(betting, decision.actions[n]).replace(' to ', ' ')}: {shares[n]:.0%}"
        for n in order[1:]
        if shares[n] >= 0.005
    )
    return Panel(
        f"{decision.position} after {did}" if did else f"{decision.position} first in",
        cells,
        under=aside,
    )


def round_legend(solved: Round, numbers: Sequence[int]) -> list[Cell]:
    found: dict[str, str] = {}
    for number in numbers:
        actions = [solved.decisions[number].actions[n] for n in solved.order(number)]
        for action, fill in zip(actions, action_fills(actions), strict=True):
            larger = action.kind is ActionKind.RAISE and fill != action_fills([action])[0]
            found[fill] = "larger raise" if larger else _KINDS[action.kind]
    words = ["fold or check", "limp or call", "raise", "larger raise", "all-in"]
    legend = sorted(
        (Cell(text, fill) for fill, text in found.items()), key=lambda c: words.index(c.text)
    )
    absent = any(solved.held(number).min() == 0 for number in numbers)
    return legend + [Cell("does not come this way", ABSENT.fill)] * absent
