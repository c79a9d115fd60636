"""From a set's `[[preflop]]` tables to their records."""

from dataclasses import fields
from typing import Any

import numpy as np

from pushfold.errors import warn
from pushfold.progress import silence
from pushfold.spot.rounds import Round
from pushfold.study.sets.definition import RoundSetting
from pushfold.study.sets.results import SetRound


def solve_round(setting: RoundSetting) -> list[Round]:
    """A job, which any process can do."""
    from pushfold.preflop.solver import solve_question

    with silence():
        return [solve_question(setting.place.spot, setting.question, onward=True).record()]


def in_set(setting: RoundSetting, solved: Round) -> SetRound:
    if not solved.converged:
        warn(f"{setting.place.label}: the solve stopped short of its limits.")
    return SetRound(
        **{field.name: getattr(solved, field.name) for field in fields(Round)},
        place=setting.place,
        question=setting.digest,
        start=setting.question.asked or (),
        habits=setting.question.sentences(solved.spot.table),
        all_in_or_fold=setting.question.shape.sizes.all_in_or_fold,
    )


def unsolved_round(setting: RoundSetting) -> SetRound:
    """With no decisions. The names of its files do not depend on them."""
    empty: dict[str, Any] = {field.name: np.zeros(0) for field in fields(Round)}
    empty |= {"spot": setting.place.spot, "decisions": (), "converged": True}
    return in_set(setting, Round(**empty))
