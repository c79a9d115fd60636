"""Solving many spots, on every core, and keeping each answer as soon as it is known."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats
from pushfold.equity.cache import cache_folder
from pushfold.errors import warn
from pushfold.files import replacing
from pushfold.processes import shared_map
from pushfold.progress import track
from pushfold.spot.decisions import Seats
from pushfold.spot.spot import Spot
from pushfold.study.histories.sources import DAMAGE
from pushfold.study.sets.fingerprint import package_fingerprint


class Question(NamedTuple):
    spot: Spot
    seat: int
    faces: Seats


class Answer(NamedTuple):
    """One decision of the equilibrium. The whole of a full table's would take 1 MB."""

    frequencies: Floats
    gains: Floats
    widths: Floats  # the share of hands that each seat faced goes all-in with
    reach: float  # the chance that a deal comes to it
    checks: bool
    converged: bool


def answer_all(
    questions: Iterable[Question], task: str = "Solving"
) -> dict[Question, Answer | None]:
    """None where the game has no such decision."""
    answers = {question: _kept(question) for question in questions}
    waiting = [question for question, answer in answers.items() if answer is None]
    if waiting:
        # The biggest game goes first, to count or load the tables before any helper starts.
        waiting.sort(key=lambda question: -_seats_in_play(question.spot))
        # Processes, since threads would spend much of a solve waiting for the interpreter lock.
        solved = track(shared_map(_solve, waiting), task, len(waiting))
        for question, answer in zip(waiting, solved, strict=True):
            answers[question] = answer
            if answer is not None:
                _keep(answer, _path(question))
    return answers


def _seats_in_play(spot: Spot) -> int:
    return spot.table.seats - (spot.opening.seat if spot.opening else 0)


def _solve(question: Question) -> Answer | None:
    # Not before it is needed: Numba takes longer to import than a thousand hands to read.
    from pushfold.nash.game import Game
    from pushfold.nash.solver import solve

    game = Game(question.spot)
    numbers = {(decision.seat, decision.faces): n for n, decision in enumerate(game.decisions)}
    if (number := numbers.get((question.seat, question.faces))) is None:
        return None
    solution, faces = solve(game), question.faces
    solved = solution.valuation
    pushes = [numbers[seat, faces[:count]] for count, seat in enumerate(faces)]
    return Answer(
        frequencies=solved.frequencies[number].copy(),
        gains=solved.gains[number].copy(),
        widths=solved.frequencies[pushes] @ HAND_CHANCE,
        reach=float(solved.hand_reach[number].sum()),
        checks=game.decisions[number].checks,
        converged=bool(solution.converged),
    )


def _kept(question: Question) -> Answer | None:
    # A zip's checksums show any damage, and the spot is then solved again.
    with suppress(*DAMAGE, KeyError), _path(question).open("rb") as file:
        stored = np.lib.npyio.NpzFile(file)
        values = (stored[name] for name in Answer._fields)
        return Answer._make(value if value.ndim else value.item() for value in values)
    return None


def _keep(answer: Answer, path: Path) -> None:
    try:
        with replacing(path) as file:
            np.savez(file, **answer._asdict())
    except OSError as error:
        warn(
            f"The solves could not be saved in {path.parent} ({error.strerror}), so the next run "
            "will solve again. Set PUSHFOLD_CACHE_DIR to a folder that can be written."
        )


def _path(question: Question) -> Path:
    key = hashlib.sha256(repr((package_fingerprint(), question)).encode()).hexdigest()
    return cache_folder() / "solves" / f"{key[:32]}.npz"
