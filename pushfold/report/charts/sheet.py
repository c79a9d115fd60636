"""The pages and the CSV of a game's sheet. Each grid answers one question, for a band of stacks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

import numpy as np

from pushfold.cards import HAND_CHANCE
from pushfold.notes import sentences
from pushfold.paper import PANELS_ON_PAGE
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.csv_tables import plays_frame
from pushfold.report.charts.footnotes import Footnote, for_equal_stacks, sweep_notes
from pushfold.report.charts.threshold_chart import NEVER
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import ABSENT, PAPER, STACKS, Cell, action_fills, sweep_legend
from pushfold.report.drawing.panels import Panel, draw_panels, draw_small_heading
from pushfold.spot.betting import Action
from pushfold.study.sets.sheets.sheet import (
    ALL_IN,
    CALL,
    FOLD,
    KINDS,
    RAISE,
    Sheet,
    SheetGrid,
    Topic,
)

_MAIN_BANDS = 6  # pages first in
_FILLS = action_fills([Action(kind) for kind in KINDS])
# In the order of the pages, so that the front and the back of each sheet of paper go together.
_TITLES = {
    Topic.PUSH: "First in",
    Topic.VS_ALL_IN: "Against an all-in",
    Topic.FIRST_IN: "First in",
    Topic.VS_RESHOVE: "You came in, and face an all-in",
    Topic.VS_RAISE: "Against a raise",
    Topic.VS_LIMP: "Against a limp",
    Topic.VS_RERAISE: "You came in, and face a raise",
}
_WORDS = {
    Topic.FIRST_IN: ("fold", "limp", "raise", "all-in"),
    Topic.VS_RAISE: ("fold", "call", "3-bet", "all-in"),
    Topic.VS_LIMP: ("check", "", "raise", "all-in"),
    Topic.VS_RERAISE: ("fold", "call", "3-bet", "all-in"),
}
_READINGS = {
    Topic.PUSH: "First in, go all-in if your stack is at most the hand's number, and else fold.",
    Topic.VS_ALL_IN: "Call if the smaller stack, in big blinds, is at most the hand's number.",
    Topic.FIRST_IN: "All before you have folded. Make the play of the hand's colour.",
    Topic.VS_RAISE: "Make the play of the hand's colour. A 3-bet that would take over a third of "
    "your stack is all-in.",
}
_READINGS |= {
    Topic.VS_RESHOVE: _READINGS[Topic.VS_ALL_IN],
    **dict.fromkeys((Topic.VS_LIMP, Topic.VS_RERAISE), _READINGS[Topic.VS_RAISE]),
}


def sheet_charts(sheet: Sheet, leads: bool) -> list[Chart]:
    """A sheet that `leads` is printed whole. Another gives up its last pages first."""
    label, pages, charts = sheet.setting.label, _pages(sheet), []
    bands = [grids for grids in pages if grids[0].topic in (Topic.PUSH, Topic.FIRST_IN)]
    for grids in pages:
        is_main = grids in bands[:_MAIN_BANDS] or grids[0].topic.has_numbers
        priority = Priority.MAIN if is_main else Priority.EXTRA
        title, draw = _title(grids), partial(_draw, sheet, grids, len(pages) * (not leads))
        charts.append(page(title, draw, Priority.SHEET if leads else priority, tag="sheet"))
    rows = (row for grid in sheet.grids for row in grid.rows())
    return [*charts, Chart(f"sheet {label}", "", frame=partial(plays_frame, list(rows)))]


def _pages(sheet: Sheet) -> list[list[SheetGrid]]:
    """With few seats, several bands or questions share a page. Numbers and colours never do."""
    order = [Topic.VS_RAISE, Topic.VS_RESHOVE] * sheet.by_opener + list(_TITLES)
    grids = sorted(sheet.grids, key=lambda grid: order.index(grid.topic))
    pages: list[list[SheetGrid]] = []

    def kind(grid: SheetGrid) -> tuple[bool, bool]:
        return grid.topic.has_numbers, grid.topic is Topic.FIRST_IN

    for _, grouped in groupby(grids, key=lambda grid: (grid.topic, grid.low)):
        block = list(grouped)
        alike = (own for own in pages if kind(own[0]) == kind(block[0]))
        if roomy := [own for own in alike if len(own) + len(block) <= PANELS_ON_PAGE][-1:]:
            roomy[0] += block
        else:
            pages.append(block)
    return pages


def _title(grids: Sequence[SheetGrid]) -> str:
    first, *others = dict.fromkeys(grid.topic for grid in grids)
    if not others:
        return f"{_TITLES[first]}, {_span(min(g.low for g in grids), max(g.high for g in grids))}"
    if first.has_numbers:
        return "Pushes and calls" if first is Topic.PUSH else "Against an all-in"
    return "Limps and 3-bets" if first is Topic.VS_LIMP else "Against a raise or a limp"


def _span(low: float, high: float) -> str:
    return f"{low:g} to {high:g} bb"


def _draw(sheet: Sheet, grids: Sequence[SheetGrid], pages: int, canvas: Canvas) -> None:
    """`pages` are the whole sheet's, if a book may lack some."""
    bands = {(grid.low, grid.high) for grid in grids}
    if len(bands) == 2 and not grids[0].topic.has_numbers:  # a column for each
        grids = sorted(grids, key=lambda grid: (list(_TITLES).index(grid.topic), grid.members))
    setting, always = sheet.setting, _number_legend(grids)[-1]
    panels = [
        Panel(
            grid.caption + f", {_span(grid.low, grid.high)}" * (len(bands) > 1),
            [
                c if held else ABSENT
                for c, held in zip(_cells(grid, always), sheet.held(grid), strict=True)
            ],
            "" if grid.topic.has_numbers else _shares(grid),
        )
        for grid in grids
    ]
    deeper = grids[0].topic is Topic.PUSH and grids[0].high < setting.depths[-1]
    reading = sentences(
        deeper and f"With over {grids[0].high:g} bb, first in, use the grids in colour instead.",
        *dict.fromkeys(_READINGS[grid.topic] for grid in grids),
        any(map(_raises_too_much, grids))
        and "A raise that would take over half of your stack is all-in.",
        not grids[0].topic.has_numbers and "A stack on the edge of two bands takes the shorter.",
        pages > _MAIN_BANDS
        and f"If your book lacks some of this sheet's {pages} pages, give --full.",
    )
    kind = "The sheet to play from" + ", at equilibrium" * (not setting.opponents)
    title = for_equal_stacks(_title(grids), setting)
    top = draw_small_heading(canvas, title, f"{kind} · {setting.label}")
    notes = [("Reading", reading), *sweep_notes([setting]), *_trust(sheet)]
    draw_panels(canvas, top, panels, _legend(grids, panels), notes)


def _raises_too_much(grid: SheetGrid) -> bool:
    """Whether its raise is all-in at its shortest stacks."""
    is_open = grid.topic is Topic.FIRST_IN and RAISE in grid.cells
    return is_open and any(named.actions[RAISE] is not KINDS[RAISE] for named in grid.named)


def _cells(grid: SheetGrid, always: Cell) -> list[Cell]:
    """Against a pool, a hand that joins the range is underlined, and one that leaves is struck."""
    if not grid.topic.has_numbers:
        return [
            Cell("", _FILLS[play], underlined=FOLD == usual != play, struck=FOLD == play != usual)
            for play, usual in zip(grid.cells, grid.usual or grid.cells, strict=True)
        ]
    never, always = Cell(NEVER, PAPER), replace(always, text=f"{grid.high:g}")
    return [
        never if n <= grid.low else always if n >= grid.high else Cell(str(n), STACKS.fill(n))
        for n in grid.cells
    ]


def _shares(grid: SheetGrid) -> str:
    """After a seat's own raise or limp its range differs by band, so there is only the size."""
    words, plays = [*_WORDS[grid.topic]], np.array(grid.cells)
    words[RAISE] += " to " + "-".join(
        f"{round(s, 1):g}" for s in grid.sizes[:1] + grid.sizes[1:][-1:]
    )
    if grid.topic is Topic.VS_RERAISE:
        return words[RAISE] * (RAISE in plays)
    shares = {play: (plays == play) @ HAND_CHANCE for play in (CALL, RAISE, ALL_IN)}
    return " · ".join(
        f"{words[play]}{':' * (play == RAISE)} {share:.{int(share < 0.005)}%}"
        for play, share in shares.items()
        if share
    )


def _number_legend(grids: Sequence[SheetGrid]) -> list[Cell]:
    high = max(grid.high for grid in grids)
    shown = [n for grid in grids for n in grid.cells if grid.low < n < grid.high]
    bands, top = sweep_legend([*shown, high - 1], high, whole=True)
    return [Cell(f"{NEVER} fold", PAPER), *bands, Cell("at all of the grid's stacks", top, True)]


def _legend(grids: Sequence[SheetGrid], panels: Sequence[Panel]) -> list[Cell]:
    cells = [cell for panel in panels for cell in panel.cells]
    if grids[0].topic.has_numbers:
        legend = _number_legend(grids)
    else:
        words = zip(*(_WORDS[grid.topic] for grid in grids), strict=True)
        named = (" or ".join(dict.fromkeys(filter(None, own))) for own in words)
        legend = [c for c in map(Cell, named, _FILLS) if any(c.fill == o.fill for o in cells)]
    marks = {
        Cell("does not come this way", ABSENT.fill): ABSENT in cells,
        Cell("folded at equilibrium", PAPER, underlined=True): any(c.underlined for c in cells),
        Cell("played at equilibrium", PAPER, struck=True): any(c.struck for c in cells),
    }
    return legend + [cell for cell, is_used in marks.items() if is_used]


def _trust(sheet: Sheet) -> list[Footnote]:
    """The worst of its trials."""
    trials = sheet.trials
    lost, first, hand, exploited, wins, risks = (
        max(getattr(trial, name) for trial in trials)
        for name in ("a_hand", "first_in", "worst_hand", "exploited", "wins", "risks")
    )
    cost = (
        f"At {len(trials)} stack{'s' * (len(trials) > 1)} that it was not made from, the whole "
        f"sheet gave up at most {100 * lost:.1f} bb in 100 hands to the best play. First in, that "
        f"was {first:.3f} bb a decision, and {hand:.2f} bb with the worst hand."
    )
    if not sheet.setting.opponents:
        knows = (
            "Its ranges hide nothing: an opponent who knew them by heart could win "
            f"{100 * min(t.exploited for t in trials):z.0f} to {100 * exploited:z.0f} bb in 100 "
            "hands."
        )
        return [("Cost", cost), ("Trust", knows)]
    adjusting = (
        f"In 100 hands, beside the equilibrium's sheet, it wins "
        f"{100 * min(t.wins for t in trials):z.1f} to {100 * wins:z.1f} bb from this pool, and "
        f"risks up to {100 * risks:z.1f} bb against sound players."
    )
    trust = (
        "A pool's ranges are only as good as its hands, and its limps and raises are least sure."
    )
    return [("Adjusting", adjusting), ("Cost", cost), ("Trust", trust)]
