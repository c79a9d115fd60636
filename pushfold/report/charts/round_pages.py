"""A game's pages of the best play: by stack, by opener, and how deep all-in stays the best play."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import pairwise

import numpy as np
import pandas as pd

from pushfold.cards import HANDS
from pushfold.notes import Caveat
from pushfold.paper import PANELS_ON_PAGE
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.csv_tables import round_frame
from pushfold.report.charts.footnotes import for_equal_stacks, table_notes, trust_note
from pushfold.report.charts.handout import Handout
from pushfold.report.charts.node_grids import READING, node_legend, node_panel
from pushfold.report.charts.picks import interest, table_turns
from pushfold.report.charts.seating import draw_table, stacks_words
from pushfold.report.charts.threshold_chart import NEVER, threshold_grid
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import PAPER, STACKS, Cell, Grid, sweep_legend
from pushfold.report.drawing.heatmap import draw_page
from pushfold.report.drawing.panels import Panel, chunks, draw_panels, draw_small_heading
from pushfold.report.prize_wording import page_label
from pushfold.spot.betting import ActionKind
from pushfold.spot.lines import joined
from pushfold.spot.nodes import Node, first_turns, nodes_of
from pushfold.spot.patterns import by_pattern
from pushfold.study.sets.games import RoundGame
from pushfold.study.sets.results import NashSeries, SetRound

FINE_SWEEP = 8  # depths: from so many, only those nearest to the usual ones are drawn
_USUAL_DEPTHS = (8, 10, 12, 15, 20, 25, 30, 40)
_FEW_RAISE = 15  # bb: with less, most hands that are played move in

_BEST_ALL_IN = "Deepest stack at which all-in is the best play"
_WORTH_MARKING = 0.05  # bb that all-in loses, at a stack under the hand's number
_STAR = f"A * means that at some shorter stack, another play earns {_WORTH_MARKING:g} bb more."


def loose_round_charts(game: RoundGame) -> list[Chart]:
    """Each table's picture and CSV."""
    charts = []
    for solved in _main_rounds(game):
        name, frame = f"preflop {solved.place.label}", partial(round_frame, solved, solved.start)
        draw = _handout(solved).picture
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
        for chart in _handout(solved).charts()
    ]


def variant_pages(tables: Sequence[SetRound]) -> list[Chart]:
    """One table under several sets of prizes or bounties: the last seats first in, side by side."""
    setting = tables[0].place.setting
    firsts = [_covering_first(solved) for solved in tables]
    turns, variants = list(zip(*firsts, strict=False)), [t.place.setting.variant for t in tables]
    label = page_label(replace(setting, variant="", name=""))

    def draw(title: str, some: Sequence[Sequence[Node]], canvas: Canvas) -> None:
        rows = zip(variants, zip(*some[::-1], strict=True), strict=True)
        shown = {node: variant for variant, row in rows for node in row}
        panels = [node_panel(node, f"{node.caption} · {name}") for node, name in shown.items()]
        table, top = tables[0].spot.table, draw_small_heading(canvas, title, label)
        top = draw_table(canvas, top, table, [""] * table.seats, PANELS_ON_PAGE)
        notes = table_notes(tables[0], setting.starting_bounty, by_seat=False, habits=False)
        draw_panels(
            canvas, top, panels, node_legend([*shown]), [READING, *notes, trust_note(tables)]
        )

    pages = []
    for some in chunks(turns, max(PANELS_ON_PAGE // len(tables), 1))[:2]:
        seats = joined([row[0].decision.position for row in some[::-1]])
        title = f"{setting.name or 'Side by side'}: {seats} first in"
        pages.append(page(title, partial(draw, title, some), Priority.MAIN, "First in", seats))
    return pages


def _covering_first(solved: SetRound) -> list[Node]:
    """The first turns, from the last back, but with those of seats that cover the blinds ahead."""
    stacks = solved.spot.table.stacks
    turns = first_turns(solved, solved.start)[::-1]
    return sorted(turns, key=lambda node: stacks[node.seat] < max(stacks[-2:]))


def _main_rounds(game: RoundGame) -> Sequence[SetRound]:
    if game.is_orbit or len(game.rounds) < FINE_SWEEP:
        return game.rounds
    nearest = {min(game.rounds, key=lambda r: abs(r.place.depth - bb)) for bb in _USUAL_DEPTHS}
    return [solved for solved in game.rounds if solved in nearest]


def _handout(solved: SetRound) -> Handout:
    setting = solved.place.setting
    return Handout(solved, page_label(setting), setting.starting_bounty, solved.start)


def _stack_pages(solved: SetRound, priority: Priority) -> list[Chart]:
    stack, firsts, pages = f"{solved.place.depth:g} bb", first_turns(solved, solved.start), []
    for some in chunks(table_turns(solved, solved.start), PANELS_ON_PAGE):
        kinds = {node in firsts and not solved.start for node in some}
        what = "first in, and the answers" if len(kinds) > 1 else "when a seat has come in"
        title = f"With {stack}: {'first in' if kinds == {True} else what}"
        pages.append(page(title, partial(_draw, title, solved, some), priority, "With", stack))
    return pages


def _opener_pages(solved: SetRound, priority: Priority) -> list[Chart]:
    """The opener's range, the answers of the next seat and the last three, and what follows."""
    patterns, table, pages = by_pattern(solved), solved.spot.table, []
    for first in first_turns(solved):
        opener, raised = first.seat, (first.seat, ActionKind.RAISE)
        seats = sorted({opener + 1, *range(max(opener + 1, table.seats - 3), table.seats)})
        shown = [patterns[seat, (raised,)] for seat in seats if (seat, (raised,)) in patterns]
        # The opener's own turn again, and the answers to its other ways in.
        rest = [
            node
            for (seat, turns), node in patterns.items()
            if node not in shown and turns and turns[0][0] == opener
            if seat == opener or (len(turns) == 1 and seat >= table.seats - 2)
        ]
        rest.sort(key=lambda n: (n.seat != opener, -interest(n)))
        rest[1:] = sorted(rest[1:], key=lambda n: -interest(n))
        shown = [first, *shown, *rest][:PANELS_ON_PAGE]
        stack = f"{solved.place.depth:g} bb"
        title = f"With {stack}: {table.positions[opener]} opens"
        pages.append(page(title, partial(_draw, title, solved, shown), priority, "With", stack))
    return pages


def _draw(title: str, solved: SetRound, nodes: Sequence[Node], canvas: Canvas) -> None:
    setting, table = solved.place.setting, solved.spot.table
    top = draw_small_heading(
        canvas, for_equal_stacks(title, setting), f"The best play · {page_label(setting)}"
    )
    if len(set(table.stacks)) > 1:
        top = draw_table(canvas, top, table, [""] * table.seats, PANELS_ON_PAGE)
    limits = [("Limits", str(Caveat.ALL_IN_OR_FOLD()))] * solved.all_in_or_fold
    notes = [READING, *limits, *table_notes(solved, setting.starting_bounty), trust_note([solved])]
    draw_panels(canvas, top, list(map(node_panel, nodes)), node_legend(nodes), notes)


def best_all_in_charts(game: RoundGame, series: NashSeries | None) -> list[Chart]:
    """For a fine sweep heads-up. `series` is the same game played all-in or fold."""
    setting = game.setting
    if setting.players > 2 or len(game.rounds) < FINE_SWEEP or game.is_orbit or not game.is_plain:
        return []
    draw, frame = partial(_draw_best_all_in, game), partial(best_all_in_frame, game)
    chart = Chart(
        f"all-in best play {setting.label}",
        _BEST_ALL_IN,
        draw=draw,
        frame=frame,
        priority=Priority.MAIN,
    )
    if not series:
        return [chart]
    title = "All-in beats folding, and all-in is the best play"
    return [page(title, partial(_draw_both, title, game, series), Priority.MAIN), chart]


def best_all_in_frame(game: RoundGame) -> pd.DataFrame:
    """For the first to act. All-in is the best play where the solution makes it most."""
    depths = np.array([solved.place.depth for solved in game.rounds])
    usual, costs = [], []
    for node in (nodes_of(solved)[0] for solved in game.rounds):
        usual.append(np.array([*(play.word for play in node.plays[:-1]), "all-in"])[node.usual])
        costs.append(node.gains.max(axis=0) - node.gains[-1])
    deepest = (depths[:, None] * (np.array(usual) == "all-in")).max(axis=0)
    deeper = np.searchsorted(depths, deepest, side="right")
    columns = {
        "hand": HANDS,
        "max_bb": deepest,
        "at_limit": deepest == depths[-1],
        "then": [usual[n][hand] if n < len(depths) else "" for hand, n in enumerate(deeper)],
        "most_lost_bb": (np.array(costs) * (depths[:, None] <= deepest)).max(axis=0).round(3),
    }
    return pd.DataFrame(columns | asdict(game.setting.blinds))


def _grid(game: RoundGame) -> Grid:
    depths = [solved.place.depth for solved in game.rounds]
    bands, beyond = sweep_legend(depths[:-1], depths[-1], whole=not any(d % 1 for d in depths))
    cells = []
    for _, deepest, at_limit, then, lost, *_ in best_all_in_frame(game).to_numpy().tolist():
        text = f"{deepest:g}{'+' * at_limit}{'*' * (lost >= _WORTH_MARKING)}" if deepest else NEVER
        fill = beyond if at_limit else STACKS.fill(deepest) if deepest else PAPER
        cells.append(Cell(text, fill, at_limit, then or " "))
    legend = [*bands, Cell(f"{depths[-1]:g}+", beyond, framed=True)]
    return Grid(cells, legend, _legend_title(depths))


def _legend_title(depths: Sequence[float]) -> str:
    title = f"Deepest stack, in bb, of those solved from {depths[0]:g} to {depths[-1]:g}"
    gaps = {depth: deeper - depth for depth, deeper in pairwise(depths) if deeper - depth > 1}
    if not gaps:
        return title
    return f"{title}. Past {min(gaps):g}, they are up to {max(gaps.values()):g} bb apart"


def _draw_best_all_in(game: RoundGame, canvas: Canvas) -> None:
    reading = (
        "You are the small blind. With more than the hand's number, the play under it does better. "
        f"The best hands move in least, since they earn more by a limp or a small raise. {_STAR}"
    )
    notes = [("Reading", reading), *table_notes(game.rounds[0]), trust_note(game.rounds)]
    draw_page(canvas, _BEST_ALL_IN, f"The whole round · {game.setting.label}", _grid(game), notes)


def _draw_both(title: str, game: RoundGame, series: NashSeries, canvas: Canvas) -> None:
    beats_folding, best = threshold_grid(series, 0), _grid(game)
    panels = [
        Panel(
            "Deepest stack at which all-in beats folding",
            beats_folding.cells,
            "if nobody may limp or raise",
        ),
        Panel(_BEST_ALL_IN, best.cells, "if limps and raises are allowed"),
    ]
    reading = (
        "You are the small blind, against an opponent who plays well. Between a hand's two "
        "numbers, all-in makes money, but a limp or a raise makes more. A * has exceptions."
    )
    top = draw_small_heading(canvas, title, f"In big blinds · {game.setting.label}")
    notes = [("Reading", reading), *table_notes(game.rounds[0]), trust_note(game.rounds)]
    draw_panels(canvas, top, panels, beats_folding.legend, notes)
