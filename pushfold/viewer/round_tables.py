"""One solved round, in the form that `rounds/chart.js` reads: its turns, and its arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pushfold.cards import Floats
from pushfold.preflop.limits import assumed_note, close_plays, value_steps
from pushfold.report import wording
from pushfold.report.charts.assumptions import STOPPED_SHORT
from pushfold.report.charts.stakes import heads, stakes_sentences
from pushfold.report.drawing.action_cells import comes_this_way
from pushfold.spot.betting import FOLD, Action, ActionKind
from pushfold.spot.lines import action_word, action_words, doing, line_name, line_title
from pushfold.spot.payoffs.bounties import knockouts
from pushfold.spot.rounds import Round
from pushfold.spot.rules import Betting
from pushfold.spot.spot import Spot
from pushfold.viewer.packing import packed
from pushfold.viewer.shared import Shared

_FINE = 10**5
_LEAST_STEP = 0.01  # bb


def table_number(
    shared: Shared,
    solved: Round,
    limits: Sequence[str],
    starting_bounty: float | None = None,
    margin: float | None = None,
) -> int:
    """With a `margin` for close plays, it is a review's, and has the hands that do not come too."""
    spot, numbers = solved.spot, range(len(solved.decisions))
    table = spot.table
    notes = (
        wording.blinds_line(table.blinds, table.has_small_blind),
        "Stacks are counted before posting.",
        stakes_sentences(spot.payoffs, (), starting_bounty),
        *limits,
        STOPPED_SHORT * (not solved.converged),
    )
    about = {
        "stacks": table.stacks,
        "turns": [shared.number("turns", _turn(shared, solved, number)) for number in numbers],
        "notes": shared.number("notes", " ".join(filter(None, notes))),
        "unit": "bb" if spot.payoffs.unit == "bb" else "bb's worth",
        "locked": np.flatnonzero(solved.locked).tolist(),
        "assumed": _assumed_notes(shared, solved),
        "heads": heads(spot.payoffs, starting_bounty),
        "packed": _arrays(solved, margin),
    }
    return shared.number("tables", about)


def _assumed_notes(shared: Shared, solved: Round) -> dict[int, int]:
    """By decision: a note that names the plausible ranges that it faces, if there are any."""
    notes = {}
    for number, decision in enumerate(solved.decisions):
        turns = enumerate(decision.line, 1)
        lines = (
            decision.line[:n] for n, t in turns if t.action != FOLD and t.seat != decision.seat
        )
        if said := [assumed_note(solved, line) for line in lines if solved.is_assumed(line)]:
            notes[number] = shared.number("notes", " ".join(said))
    return notes


def knockout_worths(spot: Spot) -> Floats:
    """[winner, loser] in big blinds, and 0 where the first does not cover the second."""
    worths = np.zeros((spot.table.seats,) * 2)
    for knockout in knockouts(spot.payoffs, spot.stacks, spot.table.all_in_bets):
        worths[knockout.winner, knockout.loser] = knockout.big_blinds
    return worths


def _turn(shared: Shared, solved: Round, number: int) -> list[Any]:
    """As `rounds/chart.js` unpacks it."""
    decision, betting = solved.decisions[number], solved.betting(number)
    states, actions = (
        solved.states(decision.line),
        [decision.actions[n] for n in solved.order(number)],
    )
    plays = [
        {
            "slot": _slot(action, actions),
            "code": _code(betting, action),
            "label": action_words(betting, action),
            "doing": doing(betting, action),
            "ends": betting.after(action).is_over,
        }
        for action in actions
    ]
    facing = line_name(states).partition(":")[2] or "nobody"
    about = (shared.number("plays", plays), shared.number("kinds", _kind(betting)))
    return [decision.seat, line_code(states), facing, line_title(states), *about]


def _kind(betting: Betting) -> str:
    if not betting.entered:
        return "first in"
    faced = "an all-in" if betting.faces_all_in else "a raise" if betting.raises else "a limp"
    return f"against {faced}"


def _slot(action: Action, actions: Sequence[Action]) -> str:
    """Which button is its own, and so which colour."""
    if action.kind is not ActionKind.RAISE:
        return "fold" if action.kind is ActionKind.CHECK else action.kind.value
    smaller = sum(bool(other.amount) for other in actions[: actions.index(action)])
    return f"raise{smaller + 1}" if smaller else "raise"


def _code(betting: Betting, action: Action) -> str:
    """One letter, and a raise's size."""
    word = "x" if action.kind is ActionKind.CHECK else action_word(betting, action)
    return f"r{action.amount:.4g}" if action.amount else "f" if action == FOLD else word[0]


def line_code(states: Sequence[Betting]) -> str:
    """Each turn's seat and code, and a space: `0f 1r2 `."""
    turns = zip(states, states[-1].line, strict=False)
    return "".join(f"{turn.seat}{_code(state, turn.action)} " for state, turn in turns)


def _arrays(solved: Round, margin: float | None) -> dict[str, Any]:
    """By [decision, play, hand], with the plays above the fold, or by [decision, hand]."""
    count = len(solved.decisions)
    strategy, values, close = np.zeros((3, *solved.strategy.shape))
    held = np.array([solved.held(number) for number in range(count)])
    comes = np.array([comes_this_way(own) | (margin is not None) for own in held])
    steps = np.maximum(value_steps(solved), _LEAST_STEP)
    for number, decision in enumerate(solved.decisions):
        order, unit = solved.order(number), solved.blind_worth[decision.seat] * steps[number]
        strategy[number, : len(order)] = solved.strategy[number, order] * comes[number]
        values[number, : len(order)] = solved.values[number, order] * comes[number] / unit
        close[number, : len(order)] = close_plays(solved, number, margin)[order] * comes[number]
    # Rounded so that they add up to 1.
    strategy = np.diff(np.round(strategy.cumsum(axis=1), 2), axis=1, prepend=0)
    return {
        "strategy": packed(strategy[:, 1:], 100),
        "values": packed(values[:, 1:], differenced=(0, 2)),
        "close": packed(np.tensordot(close, 1 << np.arange(close.shape[1]), (1, 0))),  # as bits
        "held": packed(np.maximum(held, 0.01) * comes, 100),
        "about": packed(np.column_stack((solved.reach, steps)), _FINE),
        "knockouts": packed(knockout_worths(solved.spot), 10),
    }
