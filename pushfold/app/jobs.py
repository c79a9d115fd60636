"""What a worker can be asked to do. Each takes plain data from a request, and gives plain data."""

import base64
import inspect
import json
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import pushfold
from pushfold.api.result import Drawable, Result
from pushfold.app import hands, recent, spots
from pushfold.errors import InputError, unknown
from pushfold.files import naming_no_files, replacing
from pushfold.pool.file import FILE
from pushfold.preflop.solver import solve_setup
from pushfold.solving.question import read_question
from pushfold.solving.whole_round import round_setup
from pushfold.viewer.page import app_page

Keywords = dict[str, Any]

_FUNCTIONS = {
    "nash": "solve_nash",
    "preflop": "solve_preflop",
    "breakeven": "break_even",
    "icm": "icm_equities",
}
_HANDOUTS = ("pdf", "png", "csv")
_REVIEW_OPTIONS = ("hero", "max_stack", "payouts")


def page(folder: Path | None) -> bytes:
    return app_page(folder)


def warm_up() -> None:
    """A kept solve would load nothing."""
    solve_setup(round_setup(read_question([10, 10])))


def command(name: str, keywords: Keywords) -> str:
    function: Callable[..., Result] = getattr(pushfold, _FUNCTIONS[name])
    _check_keywords(function, keywords)
    with naming_no_files():
        return json.dumps(function(**keywords).to_dict(), allow_nan=False)


def spot(keywords: Keywords) -> dict[str, Any]:
    _check_keywords(read_question, keywords)
    shown = spots.shown(spots.solved(keywords))
    recent.remember(shown["title"], keywords)
    return shown


def handout(asked: Keywords) -> list[dict[str, str]]:
    if (kind := asked.pop("kind", None)) not in _HANDOUTS:
        raise unknown("kind of file", kind, _HANDOUTS)
    _check_keywords(read_question, asked)
    return _files(spots.solved(asked), [f".{kind}"])[:1]


def hand(pasted: Keywords) -> Keywords:
    return hands.pasted_spot(str(pasted.get("text", "")))


def pool(folder: Path, options: dict[str, str]) -> dict[str, Any]:
    with hands.named_from(folder) as paths:
        learnt = pushfold.learn_pool(paths, hero=options.get("hero"))
    with replacing(recent.pool_file()) as file:
        file.write(learnt._learning.text.encode())
    return hands.pool_report(learnt) | {"files": _files(learnt, [".pdf", FILE])}


def review(folder: Path, options: dict[str, str]) -> dict[str, Any]:
    given: Keywords = {key: options[key] for key in _REVIEW_OPTIONS if key in options}
    with hands.named_from(folder) as paths, naming_no_files():
        result = pushfold.review_hands(paths, **given)
    return hands.review_report(result) | {"files": _files(result, [".pdf", ".csv"])}


def _check_keywords(function: Callable[..., object], keywords: Keywords) -> None:
    known = inspect.signature(function).parameters
    for name in keywords.keys() - known.keys():
        raise unknown("keyword", name, known)
    for name, parameter in known.items():
        if parameter.default is parameter.empty and name not in keywords:
            raise InputError(f"The keyword '{name}' is missing.")


def _files(result: Drawable, endings: Iterable[str]) -> list[dict[str, str]]:
    """For the page to offer as downloads."""
    with tempfile.TemporaryDirectory() as folder:
        written = result.save(folder)
        return [
            {"name": path.name, "content": base64.b64encode(path.read_bytes()).decode()}
            for ending in endings
            for path in written
            if path.name.endswith(ending)
        ]
