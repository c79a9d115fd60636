"""One decision of a solution: as a grid coloured by play, large or small, or as a row of words."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pushfold.paper import PANELS_ON_PAGE
from pushfold.ranges.formats import hands_text
from pushfold.report.advice import changes
from pushfold.report.charts.chart import Draw
from pushfold.report.charts.footnotes import Footnote
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import (
    ABSENT,
    EVERY_FILL,
    PAPER,
    Cell,
    Grid,
    action_cells,
    action_fills,
    gain_text,
    play_fills,
)
from pushfold.report.drawing.panels import (
    Panel,
    Row,
    draw_panels,
    draw_rows,
    draw_small_heading,
    paged,
    paged_rows,
)
from pushfold.spot.betting import ActionKind
from pushfold.spot.nodes import Node
from pushfold.spot.positions import seat_in_words
from pushfold.spot.solution import SPECK, Engine

READING = ("Reading", "A hand has the colour of its best play. A striped hand mixes its plays.")
IN_WORDS = ("Reading", "Each range lists the hands that go all-in at least half the time.")
KIND_WORDS = {
    ActionKind.FOLD: "fold or check",
    ActionKind.CHECK: "fold or check",
    ActionKind.CALL: "limp or call",
    ActionKind.RAISE: "raise",
    ActionKind.ALL_IN: "all-in",
}


def node_cells(node: Node, every_hand: bool = False) -> list[Cell]:
    """Against habits, a hand that joins a range is underlined, and one that leaves it is struck."""
    cells = action_cells(play_fills(node), node.strategy, node.held + every_hand)
    if before := node.at_equilibrium:
        for play, hand in np.argwhere(node.joins(before)).tolist():
            cells[hand] = replace(cells[hand], underlined=play > 0, struck=not play)
    return cells


def node_panel(node: Node, caption: str = "") -> Panel:
    before, shares = node.at_equilibrium, []
    for n, play in list(enumerate(node.plays))[1:]:
        was = f", from {before.shares[n]:.0%}" if before else ""
        if node.shares[n] >= SPECK:
            shares.append(f"{play.brief}{':' * bool(play.action.amount)} {node.shares[n]:.0%}{was}")
    given = "given: " * bool(node.given.any() and shares)
    return Panel(caption or node.caption, node_cells(node), given + " · ".join(shares))


def node_legend(nodes: Sequence[Node]) -> list[Cell]:
    """What each kind of cell in these means."""
    found: dict[str, dict[str, None]] = {fill: {} for fill in EVERY_FILL}
    for node in nodes:
        for play, choice, fill in zip(node.plays, node.choices, play_fills(node), strict=True):
            is_larger = bool(play.action.amount) and fill != action_fills([play.action])[0]
            words = "larger raise" if is_larger else KIND_WORDS[play.action.kind]
            found[fill][choice if node.solution.engine is Engine.NASH else words] = None
    legend = [Cell(" or ".join(words), fill) for fill, words in found.items() if words]
    changed = [node.joins(before) for node in nodes if (before := node.at_equilibrium)]
    marks = {
        Cell("joins the range", legend[-1].fill, underlined=True): any(
            c[1:].any() for c in changed
        ),
        Cell("leaves the range", PAPER, struck=True): any(each[0].any() for each in changed),
        Cell("does not come this way", ABSENT.fill): any(node.held.min() == 0 for node in nodes),
    }
    return legend + [cell for cell, is_used in marks.items() if is_used]


def decision_grid(node: Node, every_hand: bool = False) -> Grid:
    """Each hand's usual play and its gain. Under a fold or a check is the best other play's."""
    cells, words = node_cells(node, every_hand), [play.word for play in node.plays]
    words[0] *= node.choices[0] == words[0]  # over an open, all-in or fold tells no hand to fold
    for hand, main in enumerate(node.strategy.argmax(axis=0)):
        if cells[hand] != ABSENT:
            shown = node.gains[main, hand] if main else node.gains[1:, hand].max()
            gain = gain_text(round(shown, 2) + 0.0)
            cells[hand] = replace(cells[hand], text=words[main] or " ", detail=gain)
    each = zip(node.choices, node.shares, play_fills(node), strict=True)
    return Grid(
        cells,
        [
            Cell(f"{words}{':' * words[-1].isdigit()} {share:.1%}", fill)
            for words, share, fill in each
        ],
        "",
    )


def node_row(node: Node, group: str, name: str) -> Row:
    """For a decision of two plays."""
    before, hands = node.at_equilibrium, hands_text(node.mostly(1))
    if not node.held.all() and node.usual[node.held > 0].all():
        hands = "all that opened"
    changed = before and changes(node, before)
    return Row(group, name, f"{node.percents[1]:.1f}%", f"{hands}. {changed}" if changed else hands)


def node_pages(
    title: str, subtitle: str, nodes: Sequence[Node], notes: list[Footnote]
) -> list[Draw]:
    """As grids where they fit on two pages, and otherwise in words."""
    if len(nodes) > 2 * PANELS_ON_PAGE:
        return row_pages(title, subtitle, seat_rows(nodes), notes)
    return [partial(draw_nodes, title, subtitle, some, notes) for some in paged(nodes)]


def seat_rows(nodes: Sequence[Node]) -> list[Row]:
    """The last seat's first, since it decides most often."""
    return [
        node_row(
            node, f"You are {seat_in_words(node.decision.positions, node.seat)}", node.decision.deed
        )
        for node in sorted(nodes, key=lambda node: -node.seat)
    ]


def draw_nodes(
    title: str,
    subtitle: str,
    nodes: Sequence[Node],
    notes: list[Footnote],
    canvas: Canvas,
    caption: Callable[[Node], str] = lambda node: node.caption,
) -> None:
    panels = [node_panel(node, caption(node)) for node in nodes]
    top = draw_small_heading(canvas, title, subtitle)
    draw_panels(canvas, top, panels, node_legend(nodes), notes)


def row_pages(title: str, subtitle: str, rows: Sequence[Row], notes: list[Footnote]) -> list[Draw]:
    notes = [IN_WORDS, *notes]

    def draw(page: Sequence[Row], canvas: Canvas) -> None:
        draw_rows(canvas, draw_small_heading(canvas, title, subtitle), page, notes)

    return [partial(draw, page) for page in paged_rows(rows, notes) if page]
