"""A book's first page: how to read the charts, with an example from the set's own numbers."""

import numpy as np

from pushfold.cards import HANDS
from pushfold.nash.limits import real_game_error
from pushfold.paper import HEIGHT, WIDTH
from pushfold.pricing.bluffing import BluffGame
from pushfold.report import wording
from pushfold.report.charts.assumptions import limit_sentences, situation
from pushfold.report.charts.cheat_sheets import charted
from pushfold.report.charts.comparing import comparisons
from pushfold.report.charts.deepest import JAGGED, whose_stack
from pushfold.report.charts.learning import RULE, plainest_grid
from pushfold.report.charts.stacks import EXAMPLE_HAND
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import Cell, shade, stack_text
from pushfold.report.drawing.heatmap import draw_grid, draw_heading
from pushfold.report.drawing.lettering import shorten, wrap
from pushfold.spot.positions import seat_in_words
from pushfold.study.sets.results import NashSeries, SetResults, StackTable
from pushfold.study.sets.setting import Swept

_SIZES = (10.0, 9.0, 8.0, 7.0)
_PICTURE = (300.0, 195.0)
_COUNTED = "Equities count every possible board."
_SAMPLED = (
    "Pots of two or three count every possible board. Larger pots, and part of the effect of "
    "folded cards, come from a sample of deals. The pages say how far that can move a gain."
)
_FINDING = (
    "Pairs run down the diagonal, from AA at the top left. Suited hands (s) are above it, and "
    "offsuit hands (o) below.",
    "Count stacks in big blinds, before posting. Heads-up, use the smaller of the two stacks: "
    "nobody can lose more.",
    "A number is the deepest stack at which the hand goes all-in, and the shade deepens with it. "
    "A + is the deepest stack that was solved. In a grid with no numbers, shaded hands go all-in.",
)
_BY_STACK = (
    "Find the stack in the contents. Its pages have every seat's exact range, with its width. Use "
    "them to check a hand afterwards, or to study one depth."
)
_EXACT = (
    "An exact chart has one decision, at every stack. A * marks a hand with exceptions, which are "
    f"listed under the chart. {JAGGED}"
)
_SIDE_BY_SIDE = (
    "These pages put one decision in each of the set's games beside the others, so that you can "
    "see which hands change and by how much. On an exact chart, the number in brackets is for "
    "chips alone, or for the equilibrium where the pool has habits."
)
_SPOTS = (
    "Each opens with a page that draws the table and each seat's range. The pages after it give "
    "what every hand gains by going all-in, in big blinds' worth."
)
_ROUNDS = (
    "These pages allow limps, raises and calls too, and play the flop out. Each hand has the "
    "colour of its best play, and a striped hand mixes its plays in those shares. A table's first "
    "page has each seat's turn when all have folded to it. Each page says how far to trust it."
)


def draw_guide(results: SetResults, canvas: Canvas) -> None:
    top = draw_heading(canvas, results.name, "How to read the charts") + 4
    if results.tables or results.series or results.spots or results.rounds:
        fills = (shade(0.12), shade(0.67), shade(0.35))
        sides = np.sign(np.arange(169) % 13 - np.arange(169) // 13) + 1
        draw_grid(canvas, [Cell("", fills[side]) for side in sides], WIDTH - 300, top, *_PICTURE)
        finding = _FINDING if results.tables or results.series or results.spots else _FINDING[:2]
        below = _paragraphs(canvas, top, {"The grid": finding}, WIDTH - _PICTURE[0] - 15, 9.5)
        top = max(below, top + _PICTURE[1] + 12)
    sections = _sections(results)
    fitting = (s for s in _SIZES if _paragraphs(Canvas(), top, sections, WIDTH, s) <= HEIGHT)
    _paragraphs(canvas, top, sections, WIDTH, next(fitting, _SIZES[-1]))


def _sections(results: SetResults) -> dict[str, tuple[str, ...]]:
    sections = {}
    if results.series:
        sections["Cheat sheets: at the table"] = _cheat_sheet_text(results.series[0])
        sections["Pages by stack, and exact charts: away from it"] = (_BY_STACK, _EXACT)
    if comparisons(results):
        sections["Side by side"] = (_SIDE_BY_SIDE,)
    if results.spots:
        sections["Spots: tables of unequal stacks"] = (_SPOTS,)
    if results.rounds:
        sections["The best play"] = (_ROUNDS,)
    if results.tables:
        heading = "Break-even charts: when you know the opponent's range"
        sections[heading] = _table_text(results.tables)
    if results.bets:
        sections["The bet-size table"] = _bet_text(results.bets[len(results.bets) // 2])
    return {**sections, "Assumptions": _assumptions(results)}


def _paragraphs(
    canvas: Canvas, top: float, sections: dict[str, tuple[str, ...]], width: float, size: float
) -> float:
    for heading, paragraphs in sections.items():
        top = canvas.lines(0, top, [heading], size + 1.5, bold=True) + 2
        for paragraph in paragraphs:
            top = canvas.lines(0, top, wrap(paragraph, width, size, 9), size) + 0.4 * size
        top += 0.7 * size
    return top


def _cheat_sheet_text(series: NashSeries) -> tuple[str, ...]:
    intro = (
        "Each seat plays its best response to all the others. Pick the grid for your seat, and for "
        "who is in before you."
    )
    if series.simple:
        intro += f" These are the charts to learn. {RULE} Each page says what that costs."
    # The example is the hand whose number is nearest the middle of the first chart.
    number = charted(series)[0]
    if series.setting.swept is Swept.PUSHER:  # such a book is for its calls
        intro += " The number is the pusher's stack, also on the charts for calling."
        number = charted(series)[-1]
    decision, cells = series.decisions[number], plainest_grid(series, number).cells
    plain = {hand: float(c.text) for hand, c in enumerate(cells) if c.text[-1:].isdigit()}
    if not plain:
        return (intro,)
    hand = min(plain, key=lambda hand: abs(plain[hand] - np.median(series.depths)))
    return intro, (
        f"Example: {shorten(series.setting.label, 700, 10)}. You are "
        f"{seat_in_words(decision.positions, decision.seat)}, with {HANDS[hand]}. "
        f"{situation(decision) * bool(decision.seat)} The cell says {plain[hand]:g}, so "
        f"{wording.action(decision)} if {whose_stack(series.setting, decision)} is "
        f"{plain[hand]:g} bb or less. {wording.otherwise(decision)}"
    ).replace("  ", " ")


def _table_text(tables: tuple[StackTable, ...]) -> tuple[str, ...]:
    intro = "Pick the range nearest your opponent's. Each chart spells its range out."
    plain = [
        t
        for t in tables
        if t.action == "push" and t.players == 2 and not t.perfect
        if not (t.blinds.ante or t.blinds.bb_ante)
    ]
    table = next((t for t in plain if np.isfinite(t.stacks[EXAMPLE_HAND])), None)
    hand = HANDS[EXAMPLE_HAND]
    if not table:
        stack = stack_text(tables[0].stacks[EXAMPLE_HAND])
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
        f"{stack_text(table.stacks[EXAMPLE_HAND])} bb. {wording.NOT_THE_BEST_PLAY}",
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


def _assumptions(results: SetResults) -> tuple[str, ...]:
    everything = (*results.series, *results.spots)
    if results.rounds and not (results.tables or everything):
        return ("There is no rake. Each page states its blinds, its antes and any prizes.",)
    if not (results.tables or everything):
        return ("There are two players and one last bet, with no raise and no rake.",)
    spots = [series.spot() for series in everything]
    every = "Outside the pages of the best play, every" if results.rounds else "Every"
    always = (
        f"{every} seat goes all-in or folds. There is no rake. Your own cards are taken out of the "
        "opponents' ranges. Each page states its blinds, its antes and any prizes."
    )
    counting = _SAMPLED if any(map(real_game_error, spots)) else _COUNTED
    return tuple(filter(None, (always, counting, limit_sentences(spots))))
