"""Solving many spots, on every core, and keeping each answer as soon as it is known."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pushfold.equity.cache import cache_folder
from pushfold.errors import warn
from pushfold.files import replacing
from pushfold.processes import shared_map
from pushfold.progress import track
from pushfold.spot.decisions import Seats
from pushfold.spot.solution import Solution
from pushfold.spot.spot import Spot
from pushfold.study.histories.sources import DAMAGE
from pushfold.study.sets.fingerprint import package_fingerprint
from pushfold.study.sets.schema import restored_decision, stored_decision


class Query(NamedTuple):
    spot: Spot
    seat: int
    faces: Seats


# The decisions on the way to the one asked about, and whether the solve converged. The whole of a
# full table's solution would take 3 MB.
Answer = tuple[Solution, bool]
_ARRAYS = ("strategy", "values", "reach", "locked", "evs", "exploitability", "real_game_error")


def answer_all(queries: Iterable[Query], task: str = "Solving") -> dict[Query, Answer | None]:
    """None where the game has no such decision."""
    answers = {query: _kept(query) for query in queries}
    waiting = [query for query, answer in answers.items() if answer is None]
    if waiting:
        # The biggest game goes first, to count or load the tables before any helper starts.
        waiting.sort(key=lambda query: -_seats_in_play(query.spot))
        # Processes, since threads would spend much of a solve waiting for the interpreter lock.
        solved = track(shared_map(_solve, waiting), task, len(waiting))
        for query, answer in zip(waiting, solved, strict=True):
            answers[query] = answer
            if answer is not None:
                _keep(answer, _path(query))
    return answers


def _seats_in_play(spot: Spot) -> int:
    return spot.table.seats - (spot.opening.seat if spot.opening else 0)


def _solve(query: Query) -> Answer | None:
    # Not before it is needed: Numba takes longer to import than a thousand hands to read.
    from pushfold.nash.game import Game
    from pushfold.nash.solver import solve

    game = Game(query.spot)
    numbers = {(decision.seat, decision.faces): n for n, decision in enumerate(game.decisions)}
    if (number := numbers.get((query.seat, query.faces))) is None:
        return None
    found, faces = solve(game), query.faces
    pushes = [numbers[seat, faces[:count]] for count, seat in enumerate(faces)]
    return found.record().part([*pushes, number]), bool(found.converged)


def _kept(query: Query) -> Answer | None:
    # A zip's checksums show any damage, and the spot is then solved again.
    with suppress(*DAMAGE, KeyError), _path(query).open("rb") as file:
        stored = np.lib.npyio.NpzFile(file)
        positions = query.spot.table.positions
        decisions = (
            restored_decision(each, positions) for each in json.loads(stored["decisions"].item())
        )
        arrays = {name: stored[name] for name in _ARRAYS}
        return Solution(decisions=tuple(decisions), **arrays), bool(stored["converged"])
    return None


def _keep(answer: Answer, path: Path) -> None:
    solution, converged = answer
    decisions = json.dumps(list(map(stored_decision, solution.decisions)))
    arrays = {name: getattr(solution, name) for name in _ARRAYS}
    try:
        with replacing(path) as file:
            np.savez(file, decisions=decisions, converged=converged, **arrays)
    except OSError as error:
        warn(
            f"The solves could not be saved in {path.parent} ({error.strerror}), so the next run "
            "will solve again. Set PUSHFOLD_CACHE_DIR to a folder that can be written."
        )


def _path(query: Query) -> Path:
    key = hashlib.sha256(repr((package_fingerprint(), query)).encode()).hexdigest()
    return cache_folder() / "solves" / f"{key[:32]}.npz"
