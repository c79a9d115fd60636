"""A game's pages of the best play: for each stack, or for each opener at each stack."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pushfold.preflop.limits import round_notes
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.frames import round_frame
from pushfold.report.charts.round_panels import (
    READING,
    round_legend,
    round_panel,
    table_notes,
    turn_caption,
)
from pushfold.report.charts.round_picks import by_shape, first_turns, interest, table_turns
from pushfold.report.charts.rounds import RoundHandout
from pushfold.report.charts.seating import draw_table, stacks_words
from pushfold.report.charts.stakes import page_label
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.panels import PANELS_ON_PAGE, chunks, draw_panels, draw_small_heading
from pushfold.spot.betting import ActionKind
from pushfold.spot.lines import joined
from pushfold.study.sets.results import SetRound
from pushfold.study.sets.round_games import RoundGame

FINE_SWEEP = 8  # depths: from so many, only those nearest to the usual ones are drawn
_USUAL_DEPTHS = (8, 10, 12, 15, 20, 25, 30, 40)
_FEW_RAISE = 15  # bb: with less, most hands that are played move in


def loose_round_charts(game: RoundGame) -> list[Chart]:
    """Each table's picture and CSV."""
    charts = []
    for solved in _main_rounds(game):
        name, frame = f"preflop {solved.place.label}", partial(round_frame, solved, solved.start)
        draw = partial(_handout(solved).picture, solved.start)
        charts.append(Chart(name, "", draw=draw, frame=frame, in_book=False))
    return charts


def sweep_pages(game: RoundGame, priority: Priority) -> list[Chart]:
    main, by_opener, pages = _main_rounds(game), game.by_opener and game.is_plain, []
    for solved in game.rounds:
        own = priority if solved in main else Priority.REFERENCE
        few_raise = solved.place.depth < _FEW_RAISE <= game.rounds[-1].place.depth
        if few_raise and (by_opener or priority > Priority.MAIN):
            own = max(own, Priority.SPARE)
        pages += (_opener_pages if by_opener else _stack_pages)(solved, own)
    return pages


def spot_pages(solved: SetRound, priority: Priority) -> list[Chart]:
    """One table of unequal stacks: its handout."""
    stacks = stacks_words(solved.spot.table)
    return [
        replace(chart, as_picture=False)
        if chart.priority is Priority.REFERENCE
        else replace(chart, as_picture=False, priority=priority, line="The table", tag=stacks)
        for chart in _handout(solved).charts(solved.start)
    ]


def variant_pages(tables: Sequence[SetRound]) -> list[Chart]:
    """One table under several sets of prizes or bounties: the last seats first in, side by side."""
    setting = tables[0].place.setting
    firsts = [_covering_first(solved) for solved in tables]
    turns = [list(zip(tables, row, strict=True)) for row in zip(*firsts, strict=False)]
    label = page_label(replace(setting, variant="", name=""))

    def draw(title: str, some: Sequence[list[tuple[SetRound, int]]], canvas: Canvas) -> None:
        shown = [turn for row in zip(*some[::-1], strict=True) for turn in row]
        panels = [
            round_panel(each, n, f"{turn_caption(each, n)} · {each.place.setting.variant}")
            for each, n in shown
        ]
        table, top = tables[0].spot.table, draw_small_heading(canvas, title, label)
        top = draw_table(canvas, top, table, [""] * table.seats, PANELS_ON_PAGE)
        notes = table_notes(tables, (), setting.starting_bounty, by_seat=False)
        draw_panels(canvas, top, panels, round_legend(shown), [READING, *notes])

    pages = []
    for some in chunks(turns, max(PANELS_ON_PAGE // len(tables), 1))[:2]:
        seats = joined([row[0][0].decisions[row[0][1]].position for row in some[::-1]])
        title = f"{setting.name or 'Side by side'}: {seats} first in"
        pages.append(page(title, partial(draw, title, some), Priority.MAIN, "First in", seats))
    return pages


def _covering_first(solved: SetRound) -> list[int]:
    """The first turns, from the last back, but with those of seats that cover the blinds ahead."""
    stacks = solved.spot.table.stacks
    turns = first_turns(solved, solved.start)[::-1]
    return sorted(turns, key=lambda n: stacks[solved.decisions[n].seat] < max(stacks[-2:]))


def _main_rounds(game: RoundGame) -> Sequence[SetRound]:
    if game.is_orbit or len(game.rounds) < FINE_SWEEP:
        return game.rounds
    nearest = {min(game.rounds, key=lambda r: abs(r.place.depth - bb)) for bb in _USUAL_DEPTHS}
    return [solved for solved in game.rounds if solved in nearest]


def _handout(solved: SetRound) -> RoundHandout:
    setting, limits = solved.place.setting, round_notes(solved.spot, solved.all_in_or_fold)
    return RoundHandout(solved, solved.habits, limits, page_label(setting), setting.starting_bounty)


def _stack_pages(solved: SetRound, priority: Priority) -> list[Chart]:
    stack, firsts, pages = f"{solved.place.depth:g} bb", first_turns(solved, solved.start), []
    for some in chunks(table_turns(solved, solved.start), PANELS_ON_PAGE):
        kinds = {number in firsts and not solved.start for number in some}
        what = "first in, and the answers" if len(kinds) > 1 else "when a seat has come in"
        title = f"With {stack}: {'first in' if kinds == {True} else what}"
        pages.append(page(title, partial(_draw, title, solved, some), priority, "With", stack))
    return pages


def _opener_pages(solved: SetRound, priority: Priority) -> list[Chart]:
    """The opener's range, the answers of the next seat and the last three, and what follows."""
    shapes, table, pages = by_shape(solved), solved.spot.table, []
    for first in first_turns(solved):
        opener = solved.decisions[first].seat
        raised = (opener, ActionKind.RAISE)
        seats = sorted({opener + 1, *range(max(opener + 1, table.seats - 3), table.seats)})
        shown = [shapes[seat, (raised,)] for seat in seats if (seat, (raised,)) in shapes]
        # The opener's own turn again, and the answers to its other ways in.
        rest = [
            number
            for (seat, turns), number in shapes.items()
            if number not in shown and turns and turns[0][0] == opener
            if seat == opener or (len(turns) == 1 and seat >= table.seats - 2)
        ]
        rest.sort(key=lambda n: (solved.decisions[n].seat != opener, -interest(solved, n)))
        rest[1:] = sorted(rest[1:], key=lambda n: -interest(solved, n))
        shown = [first, *shown, *rest][:PANELS_ON_PAGE]
        stack = f"{solved.place.depth:g} bb"
        title = f"With {stack}: {table.positions[opener]} opens"
        pages.append(page(title, partial(_draw, title, solved, shown), priority, "With", stack))
    return pages


def _draw(title: str, solved: SetRound, numbers: Sequence[int], canvas: Canvas) -> None:
    setting, table = solved.place.setting, solved.spot.table
    top = draw_small_heading(canvas, title, f"The best play · {page_label(setting)}")
    if len(set(table.stacks)) > 1:
        top = draw_table(canvas, top, table, [""] * table.seats, PANELS_ON_PAGE)
    turns = [(solved, number) for number in numbers]
    notes = [READING, *table_notes([solved], solved.habits, setting.starting_bounty)]
    notes[1:1] = [("Limits", "Every seat moves all-in or folds.")] * solved.all_in_or_fold
    draw_panels(canvas, top, [round_panel(*turn) for turn in turns], round_legend(turns), notes)
