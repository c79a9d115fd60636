"""Solving many rounds, on every core, and keeping each answer as soon as it is known."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pushfold.cards import Floats
from pushfold.equity.cache import cache_folder
from pushfold.errors import InputError, warn
from pushfold.files import replacing
from pushfold.preflop.sizes import Raise, Sizes
from pushfold.processes import shared_map
from pushfold.progress import silence, track
from pushfold.spot.betting import FOLD, Line
from pushfold.spot.rounds import Round
from pushfold.spot.rules import Betting
from pushfold.spot.spot import Spot
from pushfold.study.histories.sources import DAMAGE
from pushfold.study.sets.fingerprint import package_fingerprint
from pushfold.study.sets.schema import restored_decision, stored_decision


class Query(NamedTuple):
    spot: Spot
    line: Line  # to the hero's decision
    sizes: tuple[tuple[Raise, tuple[float, ...]], ...]
    then: Line  # what the hero did there, if the usual actions lack it
    ranges: tuple[tuple[int, str], ...] = ()  # given ones, by the action's place in the line


class Answer(NamedTuple):
    """Only the decisions on the line. A full table's whole round would take many megabytes."""

    round: Round
    excess: float  # how many times its limits the solve may be out


_ARRAYS = (
    "strategy",
    "values",
    "reach",
    "locked",
    "evs",
    "exploitability",
    "real_game_error",
    "assumed",
    "given",
    "blind_worth",
)
Stored = dict[str, Floats]


def answer_all(queries: Iterable[Query], task: str = "Solving") -> dict[Query, Answer | None]:
    """None for a spot that cannot be solved, or whose solve is too far off."""
    stored = {query: _kept(query) for query in queries}
    if waiting := [query for query, arrays in stored.items() if not arrays]:
        # The fullest table goes first, to count or load the tables before any helper starts.
        # The rest keep their order, which mixes quick and slow, so the time left is a fair guess.
        waiting.insert(0, waiting.pop(int(np.argmax([q.spot.table.seats for q in waiting]))))
        # Processes, since threads would spend much of a solve waiting for the interpreter lock.
        solved = track(shared_map(_solve, waiting), task, len(waiting))
        for query, arrays in zip(waiting, solved, strict=True):
            stored[query] = arrays
            if arrays:
                _keep(arrays, _path(query))
    return {query: _answer(query, arrays) if arrays else None for query, arrays in stored.items()}


def _solve(query: Query) -> Stored:
    # Not before it is needed: Numba takes longer to import than a thousand hands to read.
    from pushfold.preflop.question import RoundQuestion, ranking_for
    from pushfold.preflop.solver import solve_question
    from pushfold.preflop.tree import Shape
    from pushfold.pricing.ranking import read_range

    spot, line, sizes, then, ranges = query
    whole, states = (*line, *then), Betting.along(spot.table, line)
    added = {line: frozenset(), **{whole[:n]: frozenset([t.action]) for n, t in enumerate(whole)}}
    locks = {
        line[: n + 1]: read_range(hands, ranking_for(states[n], line[n].action))
        for n, hands in ranges
    }
    shape = Shape(Sizes(dict(sizes)).played_for(spot.payoffs), added)
    try:
        with silence():
            solved = solve_question(spot, RoundQuestion(shape, locks, line))
    except InputError:
        return {}
    starts = [line[:length] for length, turn in enumerate(line) if turn.action != FOLD]
    record = solved.record([solved.game.numbers[start] for start in (*starts, line)])
    decisions = json.dumps(list(map(stored_decision, record.decisions)))
    arrays = {name: getattr(record, name) for name in _ARRAYS}
    return arrays | {"decisions": np.array(decisions), "excess": np.array(solved.excess)}


def _answer(query: Query, arrays: Stored) -> Answer:
    positions, excess = query.spot.table.positions, float(arrays["excess"])
    decisions = (
        restored_decision(each, positions) for each in json.loads(str(arrays["decisions"]))
    )
    own: dict[str, Any] = {name: arrays[name] for name in _ARRAYS}
    return Answer(
        Round(spot=query.spot, decisions=tuple(decisions), converged=excess <= 1, **own), excess
    )


def _kept(query: Query) -> Stored:
    # A zip's checksums show any damage, and the spot is then solved again.
    with suppress(*DAMAGE, KeyError), _path(query).open("rb") as file:
        stored = np.lib.npyio.NpzFile(file)
        return {name: stored[name] for name in (*_ARRAYS, "decisions", "excess")}
    return {}


def _keep(arrays: Stored, path: Path) -> None:
    try:
        with replacing(path) as file:
            np.savez_compressed(file, **arrays)  # type: ignore[arg-type]
    except OSError as error:
        warn(
            f"The solves could not be saved in {path.parent} ({error.strerror}), so the next run "
            "will solve again. Set PUSHFOLD_CACHE_DIR to a folder that can be written."
        )


def _path(query: Query) -> Path:
    key = hashlib.sha256(repr((package_fingerprint(), query)).encode()).hexdigest()
    return cache_folder() / "solves" / f"{key[:32]}.npz"
