"""How to read a book's charts, with an example from the set's own numbers."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from pushfold.cards import HANDS
from pushfold.notes import Caveat, sentences
from pushfold.paper import HEIGHT, WIDTH
from pushfold.pricing.bluffing import BluffGame
from pushfold.report import wording
from pushfold.report.charts.break_even_charts import EXAMPLE_HAND
from pushfold.report.charts.chart import Chart
from pushfold.report.charts.cheat_sheets import charted
from pushfold.report.charts.footnotes import limits_text, situation
from pushfold.report.charts.push_sheet import pushes_up_to
from pushfold.report.charts.threshold_chart import (
    JAGGED,
    ROUNDING,
    RULE,
    cost_sentences,
    plainest_grid,
    whose_stack,
)
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import stack_text
from pushfold.report.drawing.lettering import shorten, wrap
from pushfold.spot.accuracy import push_fold_notes, real_game_error
from pushfold.spot.positions import seat_in_words
from pushfold.study.sets.games import round_games
from pushfold.study.sets.results import NashSeries, SetResults
from pushfold.study.sets.setting import Swept
from pushfold.study.sets.stack_table import StackTable

_SIZES = (10.0, 9.5, 9.0, 8.5, 8.0, 7.0)
_COUNTED = "Equities count every possible board."
_SAMPLED = (
    "Pots of two or three count every possible board. Larger pots, and part of the effect of "
    "folded cards, come from a sample of deals."
)
_FINDING = (
    "Pairs run down the diagonal, with suited hands (s) above it and offsuit hands (o) below. "
    "Count stacks in big blinds (bb), before posting. Against one player, use the smaller of the "
    "two stacks: nobody can lose more."
)
_REFERENCE = (
    "The pages by stack have every seat's exact all-in range at one depth. An exact chart has one "
    f"decision at every stack, and a * marks a hand whose exceptions are listed under it. {JAGGED}"
)
_SPOTS = "Each table has a page that draws it, with each seat's range, and a page of the calls."
_ROUNDS = (
    "These pages allow limps, raises and calls, and play the flop out. White is a fold or a check, "
    "green a limp or a call, amber a raise, and purple all-in: in grey, the darker the shade, the "
    "more chips go in. A striped hand mixes its plays: take the simpler one. Over each grid are "
    "the raise's size, and the share of the hands that makes each play. An answer assumes that the "
    "opponent plays their own grid, traps and all. Where that grid seldom makes a play, they are "
    "also given the hands that a player would make it with."
)
_SHEET = (
    "Each grid answers one question, for a band of stacks, and seats that play alike share a grid. "
    "A number is the deepest stack at which the hand goes all-in, or calls one. White is a fold or "
    "a check, green a limp or a call, amber a raise, and purple all-in: darker puts more chips in. "
    "A hand has one play. Where plays are close, strong hands are played strongly and each range "
    "is kept in one piece. The foot of each page says what that costs."
)
_ORBITS = (
    "The button goes round one table, so each stack has pages for all its seats. Pick the stack "
    "that is most like yours, both in its size and in whom it covers. There a hand has one play, "
    "and the viewer has the mixes."
)


def draw_guide(
    canvas: Canvas, top: float, results: SetResults, full: bool, body: Sequence[Chart]
) -> None:
    """In the largest type that the rest of the page has room for."""
    sections = _sections(results, full)
    # Sheets can leave these no room in the book, and their rules are not the sheet's.
    for heading in ("The best play", "All-in or fold") * bool(results.sheets):
        if not any(page.section.startswith(heading) for page in body):
            sections.pop(heading, None)
    fitting = (s for s in _SIZES if _paragraphs(Canvas(), top, sections, WIDTH, s) <= HEIGHT)
    _paragraphs(canvas, top, sections, WIDTH, next(fitting, _SIZES[-1]))


def _sections(results: SetResults, full: bool) -> dict[str, tuple[str, ...]]:
    sections: dict[str, tuple[str, ...]] = {}
    games = round_games(results)
    if results.tables or results.series or results.spots or games or results.sheets:
        sections["The grids"] = (_FINDING,)
    if results.tables:
        sections["Break-even charts: when you know the range"] = _table_text(results.tables)
    if results.sheets:
        sections["The sheet to play from"] = (_SHEET,)
    if games:
        sections["The best play"] = (_ROUNDS, *[_ORBITS] * any(game.is_orbit for game in games))
    if results.series and (full or not any(game.by_opener for game in games)):
        series = games[0].series_in(results) if games else None
        sections["All-in or fold"] = (
            *_cheat_sheet_text(series or results.series[0], pushes_up_to(results)),
            *filter(None, (cost_sentences(results.series), _REFERENCE * full)),
        )
    if results.spots:
        sections["Spots: tables of unequal stacks"] = (_SPOTS,)
    if results.bets:
        sections["The bet-size table"] = _bet_text(results.bets[len(results.bets) // 2])
    return {**sections, "Assumptions": (_assumptions(results, full),)}


def _paragraphs(
    canvas: Canvas, top: float, sections: dict[str, tuple[str, ...]], width: float, size: float
) -> float:
    for heading, paragraphs in sections.items():
        top = canvas.lines(0, top, [heading], size + 1.5, bold=True) + 2
        for paragraph in paragraphs:
            top = canvas.lines(0, top, wrap(paragraph, width, size, 9), size) + 0.4 * size
        top += 0.7 * size
    return top


def _cheat_sheet_text(series: NashSeries, most: float) -> tuple[str, ...]:
    intro = "A number is the deepest stack at which the hand goes all-in, or calls one."
    intro += " A + is the deepest stack that was solved." * (most == np.inf)
    if series.simple:
        intro += f" These are the charts to learn. {RULE} {ROUNDING}"
    if series.simple and series.players > 3 and series.setting.payoffs.kind == "chips":
        intro += " Up to the button, a later seat's number is never lower."
    # The example is a hand with a middling number, from a late seat, which has a grid of its own.
    number = ([n for n in charted(series) if not series.decisions[n].faces] or charted(series))[
        -2:
    ][0]
    if series.setting.swept is Swept.PUSHER:  # such a book is for its calls
        intro += " The number is the pusher's stack, also on the charts for calling."
        number = charted(series)[-1]
    decision, cells = series.decisions[number], plainest_grid(series, number, most).cells
    plain = {
        hand: float(cell.text)
        for hand, cell in enumerate(cells)
        if cell.text[-1:].isdigit() and not cell.framed
    }
    if not plain:
        return (intro,)
    hand = min(
        plain, key=lambda hand: abs(plain[hand] - (series.depths[0] + max(plain.values())) / 2)
    )
    return intro, sentences(
        f"Example: {shorten(series.setting.label, 700, 10)}.",
        f"You are {seat_in_words(decision.positions, decision.seat)}, with {HANDS[hand]}.",
        decision.seat and situation(decision),
        f"The cell says {plain[hand]:g}, so {wording.action(decision)} if "
        f"{whose_stack(series.setting, decision)} is {plain[hand]:g} bb or less.",
        wording.otherwise(decision),
    )


def _table_text(tables: tuple[StackTable, ...]) -> tuple[str, ...]:
    intro = "Pick the range nearest your opponent's. Each chart spells its range out."
    plain = [
        t
        for t in tables
        if t.action == "push" and t.players == 2 and not (t.perfect or t.pool)
        if not (t.blinds.ante or t.blinds.bb_ante or t.blinds.rake)
    ]
    table = next((t for t in plain if np.isfinite(t.stacks[EXAMPLE_HAND])), None)
    hand = HANDS[EXAMPLE_HAND]
    if not table:
        stack = stack_text(tables[0].stacks[EXAMPLE_HAND], tables[0].most)
        return intro, (
            f"Example: on the first of these charts the cell for {hand} says {stack}, so going "
            f"all-in beats folding at {'any stack' if stack == 'any' else f'up to {stack} bb'}."
        )
    chance, equity = table.chance[EXAMPLE_HAND], table.equity[EXAMPLE_HAND]
    return (
        intro,
        f"Example: you hold {hand} against {table.name[:40]}, with no ante. Of the 1,225 combos "
        f"left, {table.combos[EXAMPLE_HAND]:.4g} call. So the chance of a call, C, is "
        f"{chance:.2%}, and of a fold, F, {1 - chance:.2%}. Your equity when called, W, is "
        f"{equity:.2%}.",
        f"A push beats a fold up to (F + {table.blinds.small_blind:.4g}) / (C (1 - 2W)) = "
        f"{stack_text(table.stacks[EXAMPLE_HAND], np.inf)} bb. {Caveat.NOT_THE_BEST_PLAY()}",
    )


def _bet_text(bet: float) -> tuple[str, ...]:
    game = BluffGame(100, 100 * bet)
    return (
        "Find the row for the bet, as a share of the pot before it. The bettor holds a sure winner "
        "or air, and the defender beats only air.",
        f"Example: a bet of {game.bet:.4g} into 100. A bluff needs {game.folds_needed:.1%} folds "
        f"to break even, so the defender calls {1 - game.folds_needed:.1%} of the time. A call "
        f"needs {game.bluff_share:.1%} equity, so that share of the bets should be bluffs.",
    )


def _assumptions(results: SetResults, full: bool) -> str:
    everything = (*results.series, *results.spots)
    if not (results.tables or everything or results.rounds or results.sheets):
        return "There are two players and one last bet, with no raise and no rake."
    is_shown = full or not any(each.place.by_opener for each in results.rounds)
    spots = [series.spot() for series in everything if is_shown]
    notes = chain(*map(push_fold_notes, spots), *(each.notes for each in results.rounds))
    games = [each.place.setting for each in results.rounds] + [s.setting for s in results.sheets]
    blinds = [*(t.blinds for t in results.tables), *(s.blinds for s in everything)]
    no_rake = (
        not any(b.rake for b in (*blinds, *(game.blinds for game in games))) and "There is no rake."
    )
    always = sentences(no_rake, "Your own cards are taken out of the opponents' ranges.")
    counting = _SAMPLED if any(map(real_game_error, spots)) else _COUNTED
    return sentences(always, (spots or results.tables) and counting, limits_text(notes))
