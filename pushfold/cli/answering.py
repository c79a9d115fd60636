"""What every command does before its work, and with its result."""

import inspect
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from typer import Context

from pushfold.errors import InputError
from pushfold.files import check_folder

if TYPE_CHECKING:
    from pushfold.api.result import Result


def check_out(out: Path | None, paper: str | None, **needing_it: object) -> None:
    """`needing_it` are the options that mean nothing without `--out`."""
    if out:
        check_folder(out.expanduser())
    elif given := next(filter(needing_it.get, needing_it), None):
        raise InputError(f"--{given} is for the files that --out writes. Add --out DIR.")
    if paper is not None:
        from pushfold.paper import paper_size

        paper_size(paper)


def finish(
    result: "Result",
    show: Callable[[], None],
    as_json: bool,
    out: Path | None = None,
    paper: str | None = None,
    title: str | None = None,
    full: bool = False,
) -> None:
    from pushfold.api.result import Drawable

    files = []
    if out and isinstance(result, Drawable):
        files = result.save(out, paper=paper or "a4", title=title, full=full)
    if as_json:
        written = {"files": list(map(str, files))} if files else {}
        print(json.dumps(result.to_dict() | written, allow_nan=False))
    else:
        show()
        list_written(files)
    sys.stdout.flush()


def list_written(files: list[Path]) -> None:
    for file in files:
        print(f"Wrote {file}")
    sys.stdout.flush()


def keywords(context: Context, function: Callable[..., object]) -> dict[str, Any]:
    """The options that were given, of those that the function has a keyword for."""
    names = inspect.signature(function).parameters
    return {k: v for k, v in context.params.items() if k in names and v is not None and v != ()}
