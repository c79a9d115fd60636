"""One player's pages in an orbit: the same stack and neighbours, from every seat in turn."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from pushfold.paper import PANELS_ON_PAGE
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.footnotes import table_notes, trust_note
from pushfold.report.charts.node_grids import node_legend, node_panel
from pushfold.report.charts.picks import interest, later_turns
from pushfold.report.charts.plain_plays import plain_cost, played_plainly
from pushfold.report.charts.seating import draw_seat_strip
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.panels import draw_panels, draw_small_heading
from pushfold.report.prize_wording import heads, page_label
from pushfold.spot.nodes import Node, first_turns, nodes_of
from pushfold.spot.patterns import pattern_of
from pushfold.study.sets.games import RoundGame

_MIDDLING = 15.0  # bb: the covered stack that leads a book is the deepest of at most this
_LATE = 3  # the seats before the big blind that are on a player's first page


def orbit_pages(game: RoundGame) -> list[Chart]:
    """A covered stack's first page and the chip leader's make the sheet."""
    setting = game.setting
    stacks = setting.spot(game.rounds[0].place.depth, 0).table.stacks
    players = sorted(range(setting.players), key=lambda player: -stacks[player])
    covered = next((p for p in players[1:] if stacks[p] <= _MIDDLING), players[-1])
    leads = [covered, players[0]] if setting.others is None else [0]
    pages = []
    for player in leads + [p for p in players if p not in leads and setting.others is None]:
        stack, leading = f"{stacks[player]:g} bb", player in leads
        title = f"You have {stack}{_standing(stacks, player) * leading}"
        priorities = (Priority.SHEET, Priority.MAIN) if leading else (Priority.EXTRA,) * 2
        for turns, priority, more in zip(
            _turns(game, player), priorities, ("", ": more"), strict=True
        ):
            draw = partial(_draw, title + more, game, player, turns)
            pages += [page(title + more, draw, priority, "You have", stack)] * bool(turns)
    return pages


def _standing(stacks: Sequence[float], player: int) -> str:
    if len(set(stacks)) == 1:
        return ""
    return ", and cover the table" if stacks[player] == max(stacks) else ", and are covered"


def _turns(game: RoundGame, player: int) -> tuple[list[Node], list[Node]]:
    """For its two pages: an early seat and the late ones first in, and then the rest."""
    firsts: list[Node] = []
    later: list[Node] = []
    for solved in sorted(game.rounds, key=lambda solved: solved.place.seat_of(player)):
        seat = solved.place.seat_of(player)
        plain = nodes_of(played_plainly(solved, seat))
        for turns, pick in ((firsts, first_turns), (later, later_turns)):
            own = (plain[node.number] for node in pick(solved, solved.start) if node.seat == seat)
            turns += [node for node in own if node.held.any()]
    later.sort(key=lambda turn: -interest(turn))
    # Calls of an all-in are what prizes change most, so they take every other place.
    calls = [turn for turn in later if turn.betting.faces_all_in]
    mixed = zip_longest([turn for turn in later if turn not in calls], calls)
    later = [turn for pair in mixed for turn in pair if turn]
    early, late = firsts[:-_LATE], firsts[-_LATE:]
    front = [*early[(len(early) - 1) // 2 :][:1], *late]
    back = [turn for turn in early if turn not in front]
    for turns in (front, back):
        room = PANELS_ON_PAGE - len(turns)
        turns += sorted(later[:room], key=lambda turn: pattern_of(turn.decision))
        del later[:room]
    return front, back


def _caption(node: Node) -> str:
    """With the stack that is faced, since it is another in each seat."""
    if len(faced := {entry.seat for entry in node.entries} - {node.seat}) != 1:
        return node.caption
    return f"{node.caption} ({node.spot.table.stacks[faced.pop()]:g} bb)"


def _draw(title: str, game: RoundGame, player: int, turns: list[Node], canvas: Canvas) -> None:
    setting, first = game.setting, game.rounds[0]
    stacks, own = first.spot.table.stacks, first.place.seat_of(player)
    seats = [(own + left) % setting.players for left in range(setting.players)]
    lines = ["", "on your left", *[""] * (len(seats) - 3), "on your right"][: len(seats)]
    if setting.others is None and (bounties := heads(first.spot.payoffs, setting.starting_bounty)):
        lines = [f"bounty {bounties[seat]}" for seat in seats]
    names = [f"{'You: ' * (seat == own)}{stacks[seat]:g} bb" for seat in seats]
    strip = list(zip(names, lines, strict=True))
    top = draw_small_heading(canvas, title, f"The best play · {page_label(setting)}")
    top = draw_seat_strip(canvas, top, strip, own=0)
    reading = (
        "Make the play of the hand's colour. The stacks at the top act after you in that order."
    )
    by_seat = setting.others is not None
    notes = table_notes(first, setting.starting_bounty, by_seat)
    notes += [plain_cost(turns), trust_note(game.rounds)]
    panels = [node_panel(turn, _caption(turn)) for turn in turns]
    draw_panels(canvas, top, panels, node_legend(turns), [("Reading", reading), *notes])
