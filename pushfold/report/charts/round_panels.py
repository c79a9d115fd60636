"""A round's decisions as small grids coloured by action, and the notes that go under them."""

from collections.abc import Sequence

from pushfold.preflop.limits import DEEPEST, mixes_evenly
from pushfold.report import wording
from pushfold.report.charts.assumptions import STOPPED_SHORT, Note, seats_sentence
from pushfold.report.charts.round_picks import Shape, shape_of
from pushfold.report.charts.stakes import stakes_sentences
from pushfold.report.drawing.action_cells import ABSENT, action_cells, action_fills
from pushfold.report.drawing.cells import Cell
from pushfold.report.drawing.panels import Panel
from pushfold.spot.betting import ActionKind
from pushfold.spot.lines import action_word, action_words, joined
from pushfold.spot.rounds import Round

Turn = tuple[Round, int]  # a table, and one of its decisions

READING = ("Reading", "A hand has the colour of its best play. A striped hand mixes its plays.")
KIND_WORDS = {
    ActionKind.FOLD: "fold or check",
    ActionKind.CHECK: "fold or check",
    ActionKind.CALL: "limp or call",
    ActionKind.RAISE: "raise",
    ActionKind.ALL_IN: "all-in",
}
_SHOWN = 0.005  # a smaller share would print as 0%
_DONE = {"limp": "limped", "raise": "raised", "call": "called", "check": "checked"}


def round_panel(solved: Round, number: int, caption: str = "") -> Panel:
    actions, betting = solved.decisions[number].actions, solved.betting(number)
    order, shares = solved.order(number), solved.shares(number)
    fills = action_fills([actions[n] for n in order])
    cells = action_cells(fills, solved.strategy[number, order], solved.held(number))
    aside = " · ".join(
        action_words(betting, actions[n]).replace(" to ", " ")
        + f"{':' * bool(actions[n].amount)} {shares[n]:.0%}"
        for n in order[1:]
        if shares[n] >= _SHOWN
    )
    return Panel(caption or turn_caption(solved, number), cells, aside)


def turn_caption(solved: Round, number: int) -> str:
    decision = solved.decisions[number]
    states = zip(solved.states(decision.line), decision.line, strict=False)
    words = [action_word(state, turn.action) for state, turn in states]
    return shape_caption(decision.positions, shape_of(decision), [w for w in words if w != "fold"])


def shape_caption(positions: Sequence[str], shape: Shape, words: Sequence[str]) -> str:
    """Such as `BB vs CO's raise`, or `CO raised, vs BB's all-in`. `words` name the actions."""
    (seat, turns), own = shape, ""
    faced: list[str] = []
    for (other, _), word in zip(turns, words, strict=True):
        faced.append(f"{positions[other]}'s {word}")
        if other == seat:
            own, faced = f" {_DONE.get(word, word)},", []
    return f"{positions[seat]}{own} vs {joined(faced)}" if faced else f"{positions[seat]} first in"


def round_legend(turns: Sequence[Turn]) -> list[Cell]:
    found: dict[str, str] = {}
    for solved, number in turns:
        actions = [solved.decisions[number].actions[n] for n in solved.order(number)]
        for action, fill in zip(actions, action_fills(actions), strict=True):
            larger = action.kind is ActionKind.RAISE and fill != action_fills([action])[0]
            found[fill] = "larger raise" if larger else KIND_WORDS[action.kind]
    words = ["fold or check", "limp or call", "raise", "larger raise", "all-in"]
    legend = sorted(
        (Cell(text, fill) for fill, text in found.items()), key=lambda c: words.index(c.text)
    )
    absent = any(solved.held(number).min() == 0 for solved, number in turns)
    return legend + [Cell("does not come this way", ABSENT.fill)] * absent


def table_notes(
    tables: Sequence[Round],
    given: Sequence[str] = (),
    starting_bounty: float | None = None,
    by_seat: bool = True,
) -> list[Note]:
    """For tables of one game. Unless `by_seat`, the page itself shows who has which bounty."""
    spot = tables[0].spot
    table = spot.table
    blinds = wording.blinds_line(table.blinds, table.has_small_blind)
    game = f"{blinds} Stacks are before posting. {seats_sentence(table.positions)}"
    notes = [
        ("Game", game.rstrip()),
        ("Prizes", stakes_sentences(spot.payoffs, table.positions * by_seat, starting_bounty)),
        ("Pool", " ".join(given)),
        ("Trust", _trust(tables)),
    ]
    return [(label, text) for label, text in notes if text]


def _trust(tables: Sequence[Round]) -> str:
    if not all(solved.converged for solved in tables):
        return STOPPED_SHORT
    trust = "A play's worth is good to about 1% of the pot"
    trust += ", and mixed plays earn about the same." if all(map(mixes_evenly, tables)) else "."
    is_deep = any(sorted(solved.spot.table.stacks)[-2] > DEEPEST + 1 for solved in tables)
    return trust + f" Past {DEEPEST:g} bb it is rougher." * is_deep
