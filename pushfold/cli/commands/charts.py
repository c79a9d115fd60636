"""The `charts` command."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import pushfold
from pushfold.cli import options as shared


def charts(
    sets: Annotated[
        list[str] | None,
        Argument(metavar="[SET]...", help="Bundled names, all, or TOML files. [default: heads-up]"),
    ] = None,
    out: Annotated[Path, Option(metavar="DIR", help="Where the charts go.")] = Path("charts"),
    paper: shared.Paper = None,
    short: Annotated[bool, Option("--short", help="Books of at most 24 pages. [default]")] = False,
    full: Annotated[bool, Option("--full", help="Add the reference pages to each book.")] = False,
    open_viewer: Annotated[bool, Option("--open", help="Open the viewer afterwards.")] = False,
    list_sets: Annotated[bool, Option("--list", help="Name the bundled sets.")] = False,
    example: Annotated[bool, Option("--example", help="Print a set file to start from.")] = False,
    cluster: shared.Cluster = None,
    as_json: shared.Json = False,
) -> None:
    """Make sets of charts: pictures, CSVs, a book and the viewer.

    \b
    Examples:
      pushfold charts
      pushfold charts spin 6-max --paper letter --open
      pushfold charts --example > my-game.toml
      pushfold charts my-game.toml
    """
    from pushfold.cli.show import charts as show

    if example:
        show.example(as_json)
    elif list_sets:
        show.bundled(as_json)
    else:
        files = pushfold.make_charts(
            *sets or [], out=out, paper=paper, short=short, full=full, cluster=cluster
        )
        show.written(files, as_json, open_viewer)
    sys.stdout.flush()
