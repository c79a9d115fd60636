"""A handout for one solved table: two pages, and in full a page for each main decision."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from pushfold.notes import sentences
from pushfold.paper import PANELS_ON_PAGE
from pushfold.ranges.formats import hands_text
from pushfold.report import wording
from pushfold.report.advice import changes, entry_sentence, kind_of
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.footnotes import (
    Footnote,
    adjusting_note,
    bounty_in_blinds,
    limits_text,
    table_notes,
    trust_note,
    written,
)
from pushfold.report.charts.node_grids import (
    IN_WORDS,
    READING,
    decision_grid,
    node_legend,
    node_pages,
    node_panel,
    row_pages,
    seat_rows,
)
from pushfold.report.charts.picks import in_order, later_turns
from pushfold.report.charts.seating import draw_table, stacks_words
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import ABSENT
from pushfold.report.drawing.heatmap import draw_page
from pushfold.report.drawing.panels import Panel, draw_panels, draw_small_heading, fit_on_a_page
from pushfold.report.prize_wording import stakes_label
from pushfold.spot.betting import FOLD, Line, Turn
from pushfold.spot.nodes import Node, first_turns, nodes_of
from pushfold.spot.positions import seat_in_words
from pushfold.spot.solution import Engine, Solution

_MORE = ("More", "The full handout has the early seats' calls.")
_FEW_SEATS = 3  # past this there are too many calls for a picture each, and overcalls for a page
_LEAST_PRINTED = 5e-5  # bb a hand


def answer_charts(solution: Solution, asked: int | None = None) -> list[Chart]:
    """`asked` picks one decision to draw."""
    handout, stacks = Handout(solution), solution.spot.table.stacks
    name = f"{solution.engine} {' '.join(f'{stack:.3g}' for stack in stacks)}"
    if len(stacks) > 2 and len(set(stacks)) == 1:
        name = f"{solution.engine} {len(stacks)} seats {stacks[0]:.3g} bb"
    if asked is None:
        charts = handout.charts()
    else:
        chart = handout.chart(nodes_of(solution)[asked])
        name, charts = (
            f"{name} {chart.part}",
            [replace(chart, as_picture=True, priority=Priority.SHEET)],
        )
    return [replace(chart, name=name) for chart in charts]


class Handout:
    def __init__(
        self,
        solution: Solution,
        label: str = "",
        starting_bounty: float | None = None,
        start: Line = (),
    ) -> None:
        """`start` is what has happened before the decisions that are drawn."""
        self.solution, self.table, self._start = solution, solution.spot.table, start
        self._starting_bounty, self._firsts = starting_bounty, first_turns(solution, start)
        seats, stakes = f"{self.table.seats} seats", stakes_label(solution.spot.payoffs)
        own = ", ".join(filter(None, (seats, stakes, self.table.blinds.antes_text)))
        self.subtitle = f"{kind_of(solution)} · {label or own}"

    def charts(self) -> list[Chart]:
        """The first two are the handout: each seat's first turn, and the answers."""
        firsts, later = self._firsts, later_turns(self.solution, self._start)
        on_front = PANELS_ON_PAGE if len(firsts) > 4 else 4
        if self.solution.engine is Engine.PREFLOP:  # a row of words has room for only one range
            later = later[: on_front + PANELS_ON_PAGE - len(firsts)]
        elif self.table.seats > _FEW_SEATS:
            later = [node for node in later if len(node.decision.faces) < 2]
        if not (nodes := firsts + in_order(later)):
            return []
        front = nodes[:on_front]
        if len(nodes) > on_front + PANELS_ON_PAGE:  # the last seats decide most often
            front = (firsts + later[: max(on_front - len(firsts), 0)])[-on_front:]
        overview, back = partial(self._draw_overview, front), [n for n in nodes if n not in front]
        return [
            Chart("", "Overview", draw=overview, priority=Priority.SHEET, part="overview"),
            self._back(back) if back else self._gains(nodes[:2]),
            *map(self.chart, nodes),
        ]

    def picture(self, canvas: Canvas) -> None:
        """The table, with every seat's first turn."""
        firsts = self._firsts
        later = later_turns(self.solution, self._start)[: max(4 - len(firsts), len(firsts) % 2)]
        self._draw_overview(firsts + in_order(later), canvas)

    def chart(self, node: Node) -> Chart:
        pictured = self.table.seats <= _FEW_SEATS or node in self._firsts
        draw = partial(self._draw_decision, node)
        return Chart("", node.title, draw=draw, as_picture=pictured, part=node.file_words)

    @cached_property
    def _notes(self) -> list[Footnote]:
        return [*table_notes(self.solution, self._starting_bounty), trust_note([self.solution])]

    @cached_property
    def _back_notes(self) -> list[Footnote]:
        return written(("Limits", limits_text(self.solution.notes)), *self._notes)

    def _back(self, nodes: Sequence[Node]) -> Chart:
        """In words if there are many, and without the rarest calls if even those do not fit."""
        title = "The other turns" if nodes[0] in self._firsts else "When a seat has come in"
        heading, notes = f"{title}: {stacks_words(self.table)}", self._back_notes
        if len(nodes) <= PANELS_ON_PAGE:
            return page(
                title,
                node_pages(heading, self.subtitle, nodes, [READING, *notes])[0],
                Priority.SHEET,
            )
        kept = sorted(nodes, key=lambda node: (node not in self._firsts, -node.seat))
        while not fit_on_a_page(seat_rows(kept), [IN_WORDS, _MORE, *notes]):
            kept.pop()
        notes = [_MORE] * (len(kept) < len(nodes)) + notes
        return page(
            title, row_pages(heading, self.subtitle, seat_rows(kept), notes)[0], Priority.SHEET
        )

    def _gains(self, nodes: Sequence[Node]) -> Chart:
        title = "What each hand gains"

        def panel(node: Node) -> Panel:
            cells = decision_grid(node).cells
            return replace(
                node_panel(node), cells=[replace(c, text=c.detail, detail="") for c in cells]
            )

        def draw(canvas: Canvas) -> None:
            reading = f"Under each hand is what coming in gains, in {_unit(nodes[0], False)}."
            notes = [("Reading", reading), *self._back_notes]
            top = draw_small_heading(canvas, title, self.subtitle)
            draw_panels(canvas, top, list(map(panel, nodes)), node_legend(nodes), notes)

        return page(title, draw, Priority.SHEET)

    def _draw_overview(self, nodes: Sequence[Node], canvas: Canvas) -> None:
        top = draw_small_heading(canvas, f"The table: {stacks_words(self.table)}", self.subtitle)
        seats = range(self.table.seats)
        top = draw_table(canvas, top, self.table, list(map(self._seat_line, seats)), len(nodes))
        notes = [READING, *self._adjusting(seats), *self._notes]
        draw_panels(canvas, top, list(map(node_panel, nodes)), node_legend(nodes), notes)

    def _seat_line(self, seat: int) -> str:
        first = (self._firsts or nodes_of(self.solution))[0]
        if did := [entry.play.does for entry in first.entries if entry.seat == seat]:
            return did[-1]
        for node in self._firsts:
            if node.seat == seat:
                return f"plays {1 - node.shares[0]:.0%}"
        if Turn(seat, FOLD) in first.decision.line:
            return "has folded"
        return "all-in by posting" if self.table.is_forced(seat) else "waits"

    def _adjusting(self, seats: Iterable[int]) -> list[Footnote]:
        worth = self.solution.blind_worth
        wins, risks = self.solution.adjusting_by_seat / np.where(worth, worth, np.inf)
        return adjusting_note(
            (self.table.positions[seat], wins[seat], risks[seat])
            for seat in seats
            if max(wins[seat], risks[seat]) >= _LEAST_PRINTED
        )

    def _draw_decision(self, node: Node, canvas: Canvas) -> None:
        decision, grid, first = node.decision, decision_grid(node), node.plays[0].word
        reading = sentences(
            f"Each hand has its usual play, and what that gains over a {first}, in {_unit(node)}.",
            "Under the rest is the best other play's number. A striped hand mixes its plays.",
            ABSENT in grid.cells and "A grey hand does not come this way.",
        )
        faced = (each for each in node.entries if each.seat != node.seat and not each.is_given)
        prices = self.solution.prices[node.number] if self.solution.prices else {}
        needs = ", ".join(f"{each.required_equity:.1%} with {by}" for by, each in prices.items())
        bounty, before = bounty_in_blinds(node.spot, decision), node.at_equilibrium
        stacks = zip(self.table.positions, self.table.stacks, strict=True)
        notes = written(
            *(
                (play.word.capitalize(), hands_text(node.range_of(n)))
                for n, play in enumerate(node.plays)
                if n and node.shares[n]
            ),
            ("Changes", changes(node, before) if before else ""),
            *self._adjusting([node.seat] * bool(before)),
            ("So far", sentences(*(entry_sentence(node, each, listed=True) for each in faced))),
            ("Equity", needs and f"If the rest fold and no pot is split, a call needs {needs}."),
            ("Bounty", f"A knockout is worth {bounty:.1f} bb more in the pot." * bool(bounty)),
            ("Reading", reading),
            ("Stacks", ", ".join(f"{name} {x:.4g}" for name, x in stacks) + " bb, before posting."),
            *self._notes,
        )
        subtitle = f"{self.subtitle} · {seat_in_words(decision.positions, node.seat)}"
        draw_page(canvas, node.title, subtitle, grid, notes)


def _unit(node: Node, with_worth: bool = True) -> str:
    if node.spot.payoffs.unit == "bb":
        return "big blinds"
    each = f": one is worth {wording.amount(node.worth)} in money to this seat"
    return f"big blinds' worth{each * with_worth}" if node.worth else "money"
