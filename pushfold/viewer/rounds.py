"""Whole rounds, from sets and from a review, in the form that the viewer's scripts read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pushfold.cards import Floats
from pushfold.nash.limits import COMMON
from pushfold.preflop.limits import gain_error, round_notes, value_steps
from pushfold.report import wording
from pushfold.report.charts.assumptions import STOPPED_SHORT
from pushfold.report.charts.stakes import heads, stakes_label, stakes_sentences
from pushfold.report.drawing.action_cells import comes_this_way
from pushfold.spot.betting import FOLD, Action, ActionKind
from pushfold.spot.lines import action_word, action_words, doing, line_name, line_title
from pushfold.spot.payoffs.bounties import knockouts
from pushfold.spot.rounds import Round
from pushfold.spot.rules import Betting
from pushfold.spot.spot import Spot
from pushfold.study.sets.games import differences
from pushfold.study.sets.results import SetResults, SetRound
from pushfold.study.sets.round_games import RoundGame, round_games
from pushfold.viewer.packing import packed
from pushfold.viewer.shared import Shared, seat_names

Entry = dict[str, Any]

_FINE = 10**5
_LEAST_STEP = 0.01  # bb


def set_rounds(results: SetResults, shared: Shared) -> Iterator[tuple[RoundGame, Entry]]:
    """An entry for each sweep of equal stacks, and for each table of unequal ones."""
    games = round_games(results)
    names: dict[str, str] = {}
    seen: set[tuple[str, str, str]] = set()
    for game, traits in zip(games, _game_names(games), strict=True):
        setting, ante = game.setting, game.setting.blinds.antes_text
        all_in = game.rounds[0].all_in_or_fold
        kind = "all-in or fold" if all_in else "best play"
        name = ", ".join(filter(None, (results.name, traits, kind)))
        is_sweep = not (game.is_orbit or setting.stacks)
        parts = [game.rounds] if is_sweep else [(solved,) for solved in game.rounds]
        variants = [_variant(part[0], is_sweep) for part in parts]
        if name not in names or any((names[name], ante, each) in seen for each in variants):
            names[name] = shared.game(name)
        for part, variant in zip(parts, variants, strict=True):
            seen.add((names[name], ante, variant))
            tables = [
                table_number(
                    shared, s, (*s.habits, *round_notes(s.spot, all_in)), setting.starting_bounty
                )
                for s in part
            ]
            depths = [solved.place.depth for solved in part] if is_sweep else None
            own = entry(shared, (names[name], ante, variant), part[0].spot, tables, depths)
            start = _line(part[0].states(part[0].start))
            yield game, own | {"start": start}


def entry(
    shared: Shared,
    place: tuple[str, str, str],
    spot: Spot,
    tables: Sequence[int],
    depths: Sequence[float] | None = None,
) -> Entry:
    """`place` is its game, ante and variant. With no `depths`, it is the one table."""
    names = seat_names(spot.table.positions)
    return dict(zip(("game", "ante", "variant"), place, strict=True)) | {
        "tree": shared.number("trees", names | {"formerKeys": names["keys"]}),
        "tables": tables,
        "depths": depths or [min(spot.table.stacks)],
        "stacks": None if depths else spot.table.stacks,
        "stakes": stakes_label(spot.payoffs),
        "start": "",
        "learned": [],
    }


def table_number(
    shared: Shared,
    solved: Round,
    limits: Sequence[str],
    starting_bounty: float | None = None,
    errors: Floats | None = None,
) -> int:
    """With `errors`, by decision, it is a review's, and has the hands that do not come too."""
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
        "heads": heads(spot.payoffs, starting_bounty),
        "packed": _arrays(solved, errors),
    }
    return shared.number("tables", about)


def knockout_worths(spot: Spot) -> Floats:
    """[winner, loser] in big blinds, and 0 where the first does not cover the second."""
    worths = np.zeros((spot.table.seats,) * 2)
    for knockout in knockouts(spot.payoffs, spot.stacks, spot.table.all_in_bets):
        worths[knockout.winner, knockout.loser] = knockout.big_blinds
    return worths


def _game_names(games: Sequence[RoundGame]) -> list[str]:
    """What tells each from the set's others: its name, or else its table."""

    def traits(game: RoundGame) -> tuple[str, ...]:
        setting = game.setting
        payoffs = "" if setting.variant else stakes_label(setting.payoffs) or "chips"
        return (
            setting.seats_text,
            payoffs,
            "unequal stacks" * (game.is_orbit or bool(setting.stacks)),
        )

    unnamed = iter(differences(traits(game) for game in games if not game.setting.name))
    is_one = len({game.setting.name for game in games}) == 1
    return [
        game.setting.name * (not is_one) if game.setting.name else next(unnamed) for game in games
    ]


def _variant(solved: SetRound, is_sweep: bool) -> str:
    setting = solved.place.setting
    stacks = "" if is_sweep else replace(setting, stacks=solved.spot.table.stacks).stacks_text
    return ", ".join(filter(None, (setting.variant, setting.opening_text, stacks)))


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
    return [decision.seat, _line(states), facing, line_title(states), *about]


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


def _line(states: Sequence[Betting]) -> str:
    """Each turn's seat and code, and a space: `0f 1r2 `."""
    turns = zip(states, states[-1].line, strict=False)
    return "".join(f"{turn.seat}{_code(state, turn.action)} " for state, turn in turns)


def _arrays(solved: Round, errors: Floats | None) -> dict[str, Any]:
    """By [decision, play, hand], with the plays above the fold, or by [decision, hand]."""
    count = len(solved.decisions)
    strategy, values = np.zeros((2, *solved.strategy.shape))
    held = np.array([solved.held(number) for number in range(count)])
    comes = np.array([comes_this_way(own) | (errors is not None) for own in held])
    steps = np.maximum(value_steps(solved), _LEAST_STEP)
    for number, decision in enumerate(solved.decisions):
        order, unit = solved.order(number), solved.blind_worth[decision.seat] * steps[number]
        strategy[number, : len(order)] = solved.strategy[number, order] * comes[number]
        values[number, : len(order)] = solved.values[number, order] * comes[number] / unit
    if errors is None:
        errors = np.array([gain_error(solved.betting(number)) for number in range(count)])
        errors *= np.where(solved.reach < COMMON, 2, 1)
    strategy[:, 1:] = np.diff(np.round(strategy.cumsum(axis=1), 2), axis=1)  # so they add up to 1
    return {
        "strategy": packed(strategy[:, 1:], 100),
        "values": packed(values[:, 1:], differenced=(0, 2)),
        "held": packed(np.maximum(held, 0.01) * comes, 100),
        "about": packed(np.column_stack((solved.reach, errors, steps)), _FINE),
        "knockouts": packed(knockout_worths(solved.spot), 10),
    }
