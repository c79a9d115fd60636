"""Solutions in the one form that `charts/chart.js` reads.

A *table* is some decisions at one or more depths. A sweep of all-in or fold is one table, which
packs well since a depth differs little from the last. A whole round has other decisions at each
depth, and so a table for each.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from pushfold.cards import Floats
from pushfold.notes import ERRORS, Caveat, sentences, worded
from pushfold.ranges.formats import hands_text
from pushfold.ranges.range import Range
from pushfold.report import wording
from pushfold.report.drawing.cells import comes_this_way
from pushfold.report.prize_wording import heads, stakes_sentences
from pushfold.spot.accuracy import error_worth, push_fold_error, push_fold_notes, value_step
from pushfold.spot.betting import ALL_IN, CALL, ROUNDING, Action, ActionKind
from pushfold.spot.nodes import Node, Play, RoundNode, nodes_of
from pushfold.spot.payoffs.bounties import knockouts
from pushfold.spot.solution import Solution
from pushfold.spot.spot import Spot
from pushfold.study.sets.results import NashSeries
from pushfold.viewer.packing import packed

_FINE = 10**7
_LEAST_STEP = 0.01  # bb. Gains are most of the page, and finer steps are model error.
_ROUGH, _ROUGH_STEP = 0.25, 0.05  # bb: gains with so large an error need no finer step
# Gains under the knee are packed in even steps, and larger ones keep only their first digits.
_SWEEP_KNEE, _ROUND_KNEE = 1, 10**4  # bb
_LETTERS = {"fold": "f", "check": "x", "limp": "l", "call": "c", "all-in": "a"}


class Shared:
    def __init__(self) -> None:
        self._lists: dict[str, dict[str, int]] = {}
        self._games: set[str] = set()

    def number(self, kind: str, value: Any) -> int:
        """Its place in the list `kind`."""
        numbers = self._lists.setdefault(kind, {})
        return numbers.setdefault(json.dumps(value), len(numbers))

    def game(self, name: str) -> str:
        """The name, numbered if a set in another folder has taken it."""
        free, repeat = name, 1
        while free in self._games:
            free = f"{name} ({(repeat := repeat + 1)})"
        self._games.add(free)
        return free

    def lists(self) -> dict[str, list[Any]]:
        return {kind: list(map(json.loads, texts)) for kind, texts in self._lists.items()}


@dataclass(frozen=True)
class Figures:
    """By [depth, decision], and then as each says. Amounts are in big blinds' worth."""

    strategy: Floats  # [play, hand] for the plays above the fold or check
    gains: Floats  # [play, hand] likewise
    knee: int
    steps: Floats
    reach: Floats
    errors: Floats
    worth: Floats  # of a big blind, in the table's unit
    knockouts: Floats  # [seat] what putting that seat out is worth to the one that decides
    held: Floats  # by [decision, hand] alone

    def packed(self) -> dict[str, Any]:
        steps = self.knee * np.arcsinh(self.gains / self.knee) / self.steps[..., None, None]
        return {
            "strategy": packed(self.strategy, 100, differenced=(0,)),
            "gains": packed(steps, differenced=(0, 1, 3)),
            "steps": packed(self.steps, 100),
            "reaches": packed(self.reach, _FINE),
            "errors": packed(self.errors, 1000),
            "worths": packed(self.worth, _FINE),
            "knockouts": packed(self.knockouts, 10),
            "held": packed(self.held, 100),
        }


def sweep_table(shared: Shared, series: NashSeries) -> int:
    """Its number among the page's tables."""
    setting, depths = series.setting, range(len(series.depths))
    # In a satellite a big blind can be worth next to nothing, and gains in it would overflow.
    worth = series.big_blind_worth.clip(min=1e-3)
    errors, worths = _errors(series, worth), cache(knockout_worths)
    bounties = np.zeros((*worth.shape, series.players))
    for depth, number in np.ndindex(worth.shape) if heads(setting.payoffs, None) else ():
        bounties[depth, number] = worths(series.spot(depth, number))[series.decisions[number].seat]
    figures = Figures(
        strategy=series.frequencies[:, :, None],
        gains=(series.gains / worth[..., None])[:, :, None],
        knee=_SWEEP_KNEE,
        steps=np.where(errors >= _ROUGH, _ROUGH_STEP, _LEAST_STEP),
        reach=series.reach,
        errors=errors,
        worth=worth,
        knockouts=bounties,
        held=np.array(list(map(series.held, range(len(series.decisions))))),
    )
    more = {"decided": packed(series.decided)}
    if simple := series.simple:
        more["limits"] = packed(simple.max_bb)
        more["learningCosts"] = packed(simple.to_equilibrium, _FINE)
        more["learningRisks"] = packed(simple.to_best_response, _FINE)
    if series.adjusting_wins.size:
        more["adjustingWins"] = packed(series.adjusting_wins, _FINE)
        more["adjustingRisks"] = packed(series.adjusting_risks, _FINE)
    opening = setting.opening
    hands = hands_text(Range.of_hands(np.array(opening.weights))) if opening else ""
    game = sentences(
        _game_text(series.spot(), hands and f"{setting.opening_text}: {hands}."),
        stakes_sentences(setting.payoffs, setting.positions, setting.starting_bounty),
        setting.opponents.description,
    )
    notes = (sentences(game, *worded(push_fold_notes(series.spot(n)), ERRORS)) for n in depths)
    whole = replace(series, decided=np.ones_like(series.decided)).at(-1)
    return _table(shared, whole, figures, more, notes, setting.starting_bounty)


def round_table(
    shared: Shared,
    solution: Solution,
    limits: Iterable[object],
    starting_bounty: float | None = None,
    margin: float | None = None,
) -> int:
    """With a `margin` for close plays, it is a review's, and has the hands that do not come too."""
    spot, nodes = solution.spot, nodes_of(solution)
    held = np.array([node.held for node in nodes])
    comes = np.array([comes_this_way(own) | (margin is not None) for own in held])
    strategy, gains, close = np.zeros((3, *solution.strategy.shape))
    for n, node in enumerate(nodes):
        for array, own in (
            (strategy, node.strategy),
            (gains, node.gains),
            (close, node.close(margin)),
        ):
            array[n, : len(own)] = own * comes[n]
    strategy = np.diff(np.round(strategy.cumsum(axis=1), 2), axis=1)  # so that they add up to 1
    point, seats = spot.payoffs.point(spot.stacks), [node.seat for node in nodes]
    figures = Figures(
        strategy=strategy[None],
        gains=gains[None, :, 1:],
        knee=_ROUND_KNEE,
        steps=np.array([[max(value_step(spot, node.reach), _LEAST_STEP) for node in nodes]]),
        reach=solution.reach[None].round(5),
        errors=np.array([[margin or node.error for node in nodes]]).round(2),
        worth=solution.blind_worth[None, seats] / point,
        knockouts=knockout_worths(spot)[None, seats],
        held=np.maximum(held, 0.01) * comes,
    )
    more = {"close": packed(np.tensordot(close, 1 << np.arange(close.shape[1]), (1, 0)))}  # as bits
    stakes = stakes_sentences(spot.payoffs, (), starting_bounty)
    stopped = not solution.converged and Caveat.STOPPED_SHORT()
    notes = [sentences(_game_text(spot), stakes, *limits, stopped)]
    return _table(shared, solution, figures, more, notes, starting_bounty)


def _table(
    shared: Shared,
    solution: Solution,
    figures: Figures,
    more: dict[str, Any],
    notes: Iterable[str],
    starting_bounty: float | None,
) -> int:
    """The `solution` gives its decisions. `notes` are by depth."""
    nodes, payoffs, assumed = nodes_of(solution), solution.spot.payoffs, {}
    for node in nodes:
        faced = (entry for entry in node.entries if entry.is_assumed and entry.seat != node.seat)
        if said := sentences(*map(node.assumed_note, faced)):
            assumed[node.number] = shared.number("notes", said)
    table = {
        "turns": [shared.number("turns", _turn(shared, node)) for node in nodes],
        "notes": [shared.number("notes", text) for text in notes],
        "unit": payoffs.point_name,
        "knee": figures.knee,
        "locked": [node.number for node in nodes if node.given.any() or node.is_rough],
        "assumed": assumed,
        "heads": heads(payoffs, starting_bounty),
        "packed": figures.packed() | more,
    }
    return shared.number("tables", table)


def _game_text(spot: Spot, opening: str = "") -> str:
    blinds = wording.blinds_line(spot.table.blinds, spot.table.has_small_blind)
    return sentences(blinds, "Stacks are counted before posting.", opening)


def _errors(series: NashSeries, worth: Floats) -> Floats:
    """[depth, decision] in big blinds. Rare decisions are rougher, and so are outdated series."""
    spots, seats = map(series.spot, range(len(series.depths))), [d.seat for d in series.decisions]
    errors = np.empty(worth.shape)
    for depth, spot in enumerate(spots):
        reached = zip(series.decisions, series.reach[depth].tolist(), strict=True)
        errors[depth] = [push_fold_error(spot, *each) for each in reached]
        if errors[depth].any():
            stands_for = error_worth(spot)[seats] / spot.payoffs.point(spot.stacks)
            errors[depth] *= np.maximum(stands_for / worth[depth], 1)
    return np.asarray(np.maximum(errors, series.real_game_error[:, None]))


def _turn(shared: Shared, node: Node) -> list[Any]:
    """As `charts/chart.js` unpacks it."""
    is_round, actions = isinstance(node, RoundNode), [play.action for play in node.plays]
    plays = [
        {
            "slot": _slot(play.action, actions),
            "colour": "call" if play.word == "call" else _slot(play.action, actions),
            "code": _code(play),
            "label": choice,
            "brief": play.brief,
            "doing": play.doing,
            "ends": is_round and node.betting.after(play.action).is_over,
        }
        for play, choice in zip(node.plays, node.choices, strict=True)
    ]
    about = shared.number("plays", plays), shared.number("kinds", _kind(node))
    return [node.seat, line_code(node), node.name.partition(":")[2] or "nobody", node.title, *about]


def _kind(node: Node) -> str:
    if not isinstance(node, RoundNode):
        return node.decision.kind
    betting = node.betting
    faced = "an all-in" if betting.faces_all_in else "a raise" if betting.raises else "a limp"
    return f"against {faced}" if betting.entered else "first in"


def _code(play: Play) -> str:
    """One letter, and a raise's size."""
    return f"r{play.action.amount:.4g}" if play.action.amount else _LETTERS[play.word]


def line_code(node: Node) -> str:
    """Each turn's seat and code, and a space: `0f 1r2 `."""
    turns, raised, table = [], False, node.spot.table
    for seat, action in node.decision.line:
        word = action.kind.value if raised or action != CALL else "limp"
        turns.append(f"{seat}{_code(Play(action, word, None))} ")
        raised |= bool(action.amount) or (
            action == ALL_IN and table.all_in_bets[seat] > table.blinds.price + ROUNDING
        )
    return "".join(turns)


def _slot(action: Action, actions: Sequence[Action]) -> str:
    """Which button is its own, and so which colour."""
    if action.kind is not ActionKind.RAISE:
        return "fold" if action.kind is ActionKind.CHECK else action.kind.value
    smaller = sum(bool(other.amount) for other in actions[: actions.index(action)])
    return f"raise{smaller + 1}" if smaller else "raise"


def knockout_worths(spot: Spot) -> Floats:
    """[winner, loser] in big blinds, and 0 where the first does not cover the second."""
    worths = np.zeros((spot.table.seats,) * 2)
    for knockout in knockouts(spot.payoffs, spot.stacks, spot.table.all_in_bets):
        worths[knockout.winner, knockout.loser] = knockout.big_blinds
    return worths
