"""Charts against a known range, alone or several to a page: break-even stacks, gains and calls."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pushfold.cards import HAND_CHANCE, HANDS, Floats
from pushfold.notes import Caveat, sentences
from pushfold.pricing.first_in import stored_range
from pushfold.ranges.formats import hands_text
from pushfold.ranges.range import Range
from pushfold.report import price_wording as words
from pushfold.report import wording
from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.cheat_sheets import IN_A_PICTURE
from pushfold.report.charts.csv_tables import stack_frame
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import Cell, gain_grid, stack_grid
from pushfold.report.drawing.heatmap import draw_page
from pushfold.report.drawing.panels import Panel, chunks, draw_panels, draw_small_heading
from pushfold.spot.lines import joined
from pushfold.spot.positions import positions_at
from pushfold.study.sets.pool_tables import USUAL_STACK
from pushfold.study.sets.stack_table import StackTable

EXAMPLE_HAND = HANDS.index("K5o")
_FIND = "Find your hand: suited is above the pairs, offsuit below."

_ON_A_PAGE = 4  # their numbers are long
_SOUND_CALLS = 37  # percent, in the published heads-up chart at 10 bb. An ante only widens that.
_NEARLY_ALL = 0.8  # of the hands: no sound caller lets so many be pushed at the usual stack
_LAID_OUT = 3  # pages of the first game's pushes that come before other games'


def stack_chart(table: StackTable, hand: str | None = None) -> Chart:
    """`hand` is one to show the working for."""
    pushing, antes = table.action == "push", table.blinds.antes_text
    against = f"against: {table.name}"
    if not table.name:
        against = f"against {'a perfect caller' if table.perfect else 'this range'}"
    title = f"{'Push' if pushing else 'Call a push'}{from_seat(table)} {against}"
    subtitle = f"Deepest stack at which {table.action}ing beats folding · {game_words(table)}"

    def draw(canvas: Canvas) -> None:
        notes = _push_notes(table, hand) if pushing else _call_notes(table)
        draw_page(canvas, title, subtitle, stack_grid(table), notes)

    full = table.players > 2
    seat = f"{words.seat_label(table.players, table.seat)} " if full else ""
    kind = f"{'breakeven' if pushing else 'call'} {hand + ' ' if hand else ''}{seat}"
    section = f"{'Pushing against' if pushing else 'Calling'} a known range"
    return Chart(
        name=f"{kind}{table.name or table.range_text} {antes}",
        title=f"{title}, {antes}",
        section=f"{section}, {game_words(table) if full else antes}",
        draw=draw,
        frame=partial(stack_frame, table),
        listed_as=title,
    )


def gain_chart(table: StackTable, stack: float, gains: Floats) -> Chart:
    title = f"Push or fold at {stack:g} bb{from_seat(table)}"
    notes = [
        ("Push", wording.range_line(Range.of_hands(gains > 0))),
        *_spot_notes(table),
        ("Reading", f"Hands with a plus gain by pushing. {Caveat.NOT_THE_BEST_PLAY()}"),
    ]
    grid = gain_grid(gains, "Push less fold, in big blinds")
    subtitle = f"What a push gains over a fold · {game_words(table)}"
    draw = partial(draw_page, title=title, subtitle=subtitle, grid=grid, notes=notes)
    return Chart(f"{stack_chart(table).name} gain at {stack:g} bb", title, draw=draw)


def from_seat(table: StackTable) -> str:
    return f" from {positions_at(table.players)[table.seat]}" if table.players > 2 else ""


def game_words(table: StackTable) -> str:
    seats = f"{table.players} seats" if table.players > 2 else "heads-up"
    return f"{seats}, {table.blinds.antes_text}"


def _spot_notes(table: StackTable) -> list[tuple[str, str]]:
    push = table.first_in
    usual = f" The big blind calls with {_usual_width(table)}." * bool(table.pool)
    return [
        ("Opponent" if push.behind == 1 else "Calls", words.caller_line(push) + usual),
        *([("Overcalls", words.overcaller_line(push))] if push.overcaller else []),
        ("Game", " ".join((words.pusher_line(push), words.game_line(push), *words.limits(table)))),
    ]


def _push_notes(table: StackTable, hand: str | None) -> list[tuple[str, str]]:
    example = HANDS.index(hand) if hand else EXAMPLE_HAND
    reading = (
        f"{_FIND} Pushing beats folding up to that stack, so for {HANDS[example]} "
        f"{_depth(table, example)}. {Caveat.NOT_THE_BEST_PLAY()}"
    )
    # A book's guide works through a heads-up hand, so those pages need not.
    working = [("Working", _working(table, example))] if hand or table.players > 2 else []
    return [*_spot_notes(table), ("Reading", reading), *_too_tight([table]), *working]


def _too_tight(tables: Sequence[StackTable]) -> list[tuple[str, str]]:
    """So that nobody learns to move in with any two cards against a sound player."""
    names = [
        table.name or "This range"
        for table in tables
        if table.action == "push" and table.players == 2
        if not table.perfect and table.hands.percent < _SOUND_CALLS
        if (table.stacks >= USUAL_STACK) @ HAND_CHANCE >= _NEARLY_ALL
    ]
    said = (
        f"{joined(names)} {'call' if len(names) > 1 else 'calls'} less often than the equilibrium "
        f"does at {USUAL_STACK:g} bb. Only that makes nearly any two cards a push there. Against "
        "a sound player, or one that you do not know, play the equilibrium."
    )
    return [("Too tight", said)] * bool(names)


def _call_notes(table: StackTable) -> list[tuple[str, str]]:
    reading = (
        f"You are the big blind. {_FIND} Calling beats folding up to that stack, so for "
        f"{HANDS[EXAMPLE_HAND]} {_depth(table, EXAMPLE_HAND)}. Deeper than that, fold."
    )
    pusher = stored_range(table.range_text, table.ranking) or table.hands
    opponent = f"The small blind pushes {wording.range_line(pusher)}"
    if table.pool:
        opponent = f"{table.pool.description} The small blind pushes {_usual_width(table)}."
    return [
        ("Opponent", opponent),
        ("Game", sentences(wording.heads_up_line(table.blinds), *words.limits(table))),
        ("Reading", reading),
    ]


def _usual_width(table: StackTable) -> str:
    return f"{table.hands.percent:.0f}% of hands at {USUAL_STACK:g} bb"


def _depth(table: StackTable, hand: int) -> str:
    stack = float(table.stacks[hand])
    return words.depth_words(table.first_in, None if math.isinf(stack) else stack, 1)


def _working(table: StackTable, hand: int) -> str:
    push, called, name = table.first_in, float(table.chance[hand]), HANDS[hand]
    if not called:
        return f"{name} is never called."
    if push.behind == 1 or table.more_call is None:
        chances = f"the big blind folds {1 - called:.2%} of the time and calls {called:.2%}"
    else:
        more = table.more_call[hand]
        chances = (
            f"they all fold {1 - called:.2%} of the time, one calls {called - more:.2%}, "
            f"and two or more call {more:.2%}"
        )
    text = f"With {name}, {chances}. When called, your equity is {table.equity[hand]:.2%}."
    if table.pool:
        return f"{text} That is at its own number."
    if table.fixed is None or table.per_blind is None or not table.is_linear:
        return text
    formula = words.gain_formula(table.fixed[hand], table.per_blind[hand])
    return f"{text} So at a stack S, push less fold is {formula}."


def known_range_picture(tables: Sequence[StackTable]) -> list[Chart]:
    ranked = sorted(tables, key=lambda t: t.action != "push" or t.blinds.antes_text != "no ante")
    chosen = ranked[:IN_A_PICTURE]
    captions = [stack_chart(table).title for table in chosen]
    draw = partial(_draw, "Cheat sheet: against a known range", "", chosen, captions)
    return [Chart("cheat sheet known ranges", "", draw=draw, in_book=False)] * bool(chosen)


def known_range_pages(tables: Sequence[StackTable]) -> list[Chart]:
    """The first is a sheet, and starts with the ranges that were given names."""
    games: dict[tuple[str, str], list[StackTable]] = {}
    for table in tables:
        games.setdefault((table.action, game_words(table)), []).append(table)
    pages: list[Chart] = []
    for number, ((action, game), group) in enumerate(games.items()):
        group.sort(key=lambda table: (bool(table.ranking), table.perfect, bool(table.pool)))
        title = f"Break-even: when to {action} against a known range"
        for place, some in enumerate(chunks(_spread_first(group), _ON_A_PAGE)):
            captions = [f"{action.capitalize()}{from_seat(t)} against: {t.name}" for t in some]
            names = " to ".join(dict.fromkeys((some[0].name, some[-1].name)))
            early = place < _LAID_OUT if number == 0 else action == "call" and not place
            early &= game == next(iter(games))[1]
            priority = Priority.MAIN if early else Priority.SPARE
            draw = partial(_draw, title, game, some, captions)
            tag = f"{names}{from_seat(some[0])}"
            pages.append(page(title, draw, priority, f"{action.capitalize()}, {game}", tag))
    return [replace(chart, priority=Priority.SHEET) for chart in pages[:1]] + pages[1:]


def _spread_first(tables: list[StackTable]) -> list[StackTable]:
    """If the named ranges do not fit on a page, the first has the whole span of them."""
    named = [table for table in tables if not (table.ranking or table.perfect or table.pool)]
    if len(named) <= _ON_A_PAGE or tables[0].players > 2:
        return tables
    first = {round(n * (len(named) - 1) / (_ON_A_PAGE - 1)) for n in range(_ON_A_PAGE)}
    return [tables[n] for n in sorted(range(len(tables)), key=lambda n: n not in first)]


def _draw(
    title: str, game: str, tables: Sequence[StackTable], captions: Sequence[str], canvas: Canvas
) -> None:
    grids = [stack_grid(table) for table in tables]
    panels = [
        Panel(caption, list(map(_whole, grid.cells)), _range_words(table), stack_chart(table).name)
        for table, caption, grid in zip(tables, captions, grids, strict=True)
    ]
    pushes = any(table.action == "push" for table in tables)
    play = "Going all-in" if pushes else "Calling"
    subtitle = f"{play} beats folding up to this stack, in big blinds"
    subtitle += f" · {game}" * bool(game)
    notes = [
        (
            "Reading",
            "Pick the range nearest your opponent's. From 10 bb, stacks are rounded down.",
        ),
        *_too_tight(tables),
        ("Game", f"{wording.EFFECTIVE_STACK if tables[0].players == 2 else 'Stacks are equal.'}"),
        *dict.fromkeys(("Pool", table.pool.description) for table in tables if table.pool),
        ("Trust", str(Caveat.NOT_THE_BEST_PLAY() if pushes else Caveat.ONLY_THAT_RANGE())),
    ]
    legend = max((grid.legend for grid in grids), key=len)
    draw_panels(canvas, draw_small_heading(canvas, title, subtitle), panels, legend, notes)


def _whole(cell: Cell) -> Cell:
    """From 10 bb, a small grid has no room for the tenths."""
    return replace(cell, text=cell.text[:2]) if cell.text[2:3] == "." else cell


def _range_words(table: StackTable) -> str:
    if table.perfect:
        return "The big blind sees your cards: the worst case"
    if table.pool:
        return f"Follows the stack: {_usual_width(table)}"
    return f"{table.hands.percent:.0f}%: {hands_text(table.range_text)}"
