"""A handout for one solved round: two pages, and in full a page for each main decision."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from pushfold.preflop.limits import error_note
from pushfold.report import wording
from pushfold.report.charts.assumptions import Note
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.round_panels import READING, round_legend, round_panel, table_notes
from pushfold.report.charts.round_picks import first_turns, in_order, later_turns
from pushfold.report.charts.seating import draw_table, stacks_words
from pushfold.report.charts.stakes import stakes_label
from pushfold.report.drawing.action_cells import ABSENT, action_cells, action_fills
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import Cell, Grid, gain_text
from pushfold.report.drawing.heatmap import draw_page
from pushfold.report.drawing.panels import PANELS_ON_PAGE, draw_panels, draw_small_heading
from pushfold.report.round_wording import action_lines, ranges_so_far
from pushfold.spot.betting import Line
from pushfold.spot.lines import action_word, does, line_name, line_title, steps
from pushfold.spot.positions import seat_in_words
from pushfold.spot.rounds import Round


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
    name = f"{name} {chart.part}"
    return [replace(chart, name=name, as_picture=True, priority=Priority.SHEET)]


class RoundHandout:
    def __init__(
        self,
        solved: Round,
        given: Sequence[str],
        limits: Sequence[str],
        label: str = "",
        starting_bounty: float | None = None,
    ) -> None:
        self.solved, self.table = solved, solved.spot.table
        self._notes = table_notes([solved], given, starting_bounty)
        self._limits = " ".join(note for note in limits if note != error_note(solved.spot))
        seats, stakes = f"{self.table.seats} seats", stakes_label(solved.spot.payoffs)
        own = ", ".join(filter(None, (seats, stakes, self.table.blinds.antes_text)))
        self.subtitle = f"The best play · {label or own}"

    def charts(self, start: Line = ()) -> list[Chart]:
        """The first two are the handout: each seat's turn after the `start`, and the answers."""
        firsts, later = first_turns(self.solved, start), later_turns(self.solved, start)
        on_front = PANELS_ON_PAGE if len(firsts) > 4 else 4
        later = in_order(self.solved, later[: on_front + PANELS_ON_PAGE - len(firsts)])
        front, back = (firsts + later)[:on_front], (firsts + later)[on_front:]
        overview = partial(self._draw_overview, front, firsts)
        charts = [Chart("", "Overview", draw=overview, priority=Priority.SHEET, part="overview")]
        if back:
            title = "The other turns" if back[0] in firsts else "When a seat has come in"
            charts.append(page(title, partial(self._draw_back, title, back), Priority.SHEET))
        return charts + [self.chart(number) for number in firsts + later]

    def picture(self, start: Line, canvas: Canvas) -> None:
        """The table, with every seat's turn after the `start`."""
        firsts = first_turns(self.solved, start)
        later = later_turns(self.solved, start)[: max(4 - len(firsts), len(firsts) % 2)]
        self._draw_overview(firsts + in_order(self.solved, later), firsts, canvas)

    def chart(self, number: int) -> Chart:
        states = self.solved.states(self.solved.decisions[number].line)
        return Chart(
            "",
            line_title(states),
            draw=partial(self._draw_decision, number),
            as_picture=self.table.seats <= 3 or not states[-1].entered,
            part=line_name(states).replace(":", " v "),
        )

    @cached_property
    def _stacks(self) -> Note:
        seats = zip(self.table.positions, self.table.stacks, strict=True)
        return "Stacks", ", ".join(f"{name} {x:.4g}" for name, x in seats) + " bb, before posting."

    def _draw_overview(self, numbers: Sequence[int], firsts: Sequence[int], canvas: Canvas) -> None:
        top = draw_small_heading(canvas, f"The table: {stacks_words(self.table)}", self.subtitle)
        lines = [self._seat_line(seat, firsts) for seat in range(self.table.seats)]
        top = draw_table(canvas, top, self.table, lines, len(numbers))
        self._draw_grids(canvas, top, numbers, [])

    def _draw_back(self, title: str, numbers: Sequence[int], canvas: Canvas) -> None:
        top = draw_small_heading(canvas, f"{title}: {stacks_words(self.table)}", self.subtitle)
        self._draw_grids(canvas, top, numbers, [("Limits", self._limits)] * bool(self._limits))

    def _draw_grids(
        self, canvas: Canvas, top: float, numbers: Sequence[int], more: list[Note]
    ) -> None:
        turns = [(self.solved, number) for number in numbers]
        panels, notes = [round_panel(*turn) for turn in turns], [READING, *more, *self._notes]
        draw_panels(canvas, top, panels, round_legend(turns), notes)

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
            f"{first} is the best other play's number. A striped hand mixes its plays."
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
