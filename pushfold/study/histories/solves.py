"""Solving many rounds, on every core, and keeping each answer as soon as it is known."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pushfold.equity.cache import cache_folder
from pushfold.errors import InputError, warn
from pushfold.preflop.sizes import Raise, Sizes
from pushfold.processes import shared_map
from pushfold.progress import silence, track
from pushfold.spot.betting import FOLD, Line
from pushfold.spot.rounds import Round
from pushfold.spot.rules import Betting
from pushfold.spot.spot import Spot
from pushfold.study.sets.fingerprint import package_fingerprint
from pushfold.study.sets.unfinished import keep, kept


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


def answer_all(queries: Iterable[Query], task: str = "Solving") -> dict[Query, Answer | None]:
    """None for a spot that cannot be solved, or whose solve is too far off."""
    answers = {query: kept(_path(query)) for query in queries}
    if waiting := [query for query, answer in answers.items() if not answer]:
        # The fullest table goes first, to count or load the tables before any helper starts.
        # The rest keep their order, which mixes quick and slow, so the time left is a fair guess.
        waiting.insert(0, waiting.pop(int(np.argmax([q.spot.table.seats for q in waiting]))))
        # Processes, since threads would spend much of a solve waiting for the interpreter lock.
        solved = track(shared_map(_solve, waiting), task, len(waiting))
        for query, answer in zip(waiting, solved, strict=True):
            answers[query] = answer
            if answer:
                _keep(answer, _path(query))
    return answers


def _solve(query: Query) -> Answer | None:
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
        return None
    starts = [line[:length] for length, turn in enumerate(line) if turn.action != FOLD]
    record = solved.record([solved.game.numbers[start] for start in (*starts, line)])
    return Answer(record, solved.excess)


def _keep(answer: Answer, path: Path) -> None:
    try:
        keep(answer, path)
    except OSError as error:
        warn(
            f"The solves could not be saved in {path.parent} ({error.strerror}), so the next run "
            "will solve again. Set PUSHFOLD_CACHE_DIR to a folder that can be written."
        )


def _path(query: Query) -> Path:
    key = hashlib.sha256(repr((package_fingerprint(), query)).encode()).hexdigest()
    return cache_folder() / "solves" / f"{key[:32]}.solve"
