"""Finding chart-set files and checking all of each one, before any work starts."""

import os
import re
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from pushfold.amounts import read_amount
from pushfold.errors import InputError, located, quote, unknown
from pushfold.files import matching, read_text, toml_of
from pushfold.paper import PAPERS
from pushfold.pricing.ranking import DEFAULT_RANKING, Usual, ranking_named
from pushfold.study.sets.definition import (
    FORMATS,
    ChartSet,
    check_count,
    check_rounds,
    check_solves,
)
from pushfold.study.sets.nash_section import chart_count, read_nash
from pushfold.study.sets.preflop_section import read_preflop, sheet_settings
from pushfold.study.sets.range_section import Listed, list_ranges
from pushfold.study.sets.section import ANTE_KEYS, RAKE_KEYS, Ranges, Section, choice, flag, text

FORMAT_VERSION = 2  # version 1 had other names for the early seats: see `former_seats`
BUNDLED = {
    "heads-up": "Break-even charts, and the best play for two seats (the default)",
    "spin": "Three seats, up to 25 bb",
    "6-max": "Six seats, up to 25 bb, with a big-blind ante and with none",
    "8-max": "Eight seats, up to 25 bb, with a big-blind ante and with none",
    "9-max": "Nine seats, up to 25 bb, with a big-blind ante and with none",
    "short-stack": "One short stack among eight of 30 bb, with a big-blind ante",
    "reshove": "Eight seats, 12 to 25 bb: fold, call, 3-bet or move in over each seat's raise",
    "bubble": "Four left and three paid: covered, covering, and with equal stacks",
    "money-bubble": "Covered and covering on the bubble, and a short stack at three stages",
    "bounty": "Covered and covering in a knockout, and what a growing bounty changes",
    "final-table": "Six left with uneven stacks, and the next two hands counted",
    "bluffing": "Bluffs and calls by bet size",
}
EXAMPLE = Path(__file__).parent / "bundled" / "example.toml"

_TOP_KEYS = (
    *("format_version", "name", "formats", "paper", "full", "ranking", "small_blind", "big_blind"),
    *(*ANTE_KEYS, *RAKE_KEYS, "breakeven", "call", "nash", "preflop", "bluffing"),
)
# Outside a comment, a string that names a file and has a lone \b, \f, \n, \r or \t in it.
_BACKSLASHED_PATH = re.compile(r'''[^#]*"((?:[\w+:,]+=)?@(?:[^"\\]|\\\\)*\\[bfnrt][^"]*)"''')
_MOST_BETS = 24  # rows on one page


def load_sets(names: list[str]) -> list[ChartSet]:
    """From bundled names, "all" and paths. With none, the heads-up set."""
    named = (BUNDLED if name == "all" else matching(name) for name in names or ["heads-up"])
    expanded = [name for some in named for name in some]
    sets = [load_set(name) for name in dict.fromkeys(expanded)]
    for number, chart_set in enumerate(sets):
        if any(chart_set.name == earlier.name for earlier in sets[:number]):
            raise InputError(f"Two sets are named {quote(chart_set.name)}. Rename one of them.")
    return sets


def load_set(name: str) -> ChartSet:
    path = EXAMPLE.with_name(f"{name}.toml") if name in BUNDLED else Path(name)
    if not path.suffix and len(path.parts) < 2 and not Path(name[:255]).is_file():
        raise unknown("chart set", name, (*BUNDLED, "all"))
    content = read_text(path)
    with located(quote(name)):
        return _read_set(_parsed(content), path)


def _parsed(content: str) -> dict[str, Any]:
    # TOML takes a backslash in double quotes for an escape, and some, such as \\t, are valid.
    for line in content.splitlines():
        if found := _BACKSLASHED_PATH.match(line):
            raise InputError(
                f"The path {quote(found[1])} has a backslash in double quotes. "
                "Use single quotes, as in '@C:\\ranges\\villain.txt'."
            )
    return toml_of(content)


def _printable(file_name: str) -> str:
    """A name that is not UTF-8 reaches Python as surrogates, which cannot be written out."""
    return os.fsencode(file_name).decode("utf-8", "replace")


def _read_set(document: dict[str, Any], path: Path) -> ChartSet:
    version = document.get("format_version")
    # A later format's keys would look like misspellings, so its version is checked first.
    if version is not None and str(version) not in ("1", str(FORMAT_VERSION)):
        raise InputError(
            f"format_version is {quote(version)}, and this pushfold reads 1 and {FORMAT_VERSION}. "
            "If the file is from a later one, upgrade."
        )
    top = Section(document, _TOP_KEYS)
    if version is None:
        raise InputError(f"The file must begin with: format_version = {FORMAT_VERSION}")
    # In version 1, an opener's top x% had no order of its own.
    ranking = top.one("ranking", text, DEFAULT_RANKING if top.version == 1 else Usual.RANKING)
    ranking_named(ranking)
    context = Ranges(ranking, path.parent)
    sections = top.many("nash", partial(read_nash, top, context))
    nash = tuple(setting for section in sections for setting in section)
    rounds = tuple(chain(*top.many("preflop", partial(read_preflop, top, context))))
    sheets = tuple(sheet_settings(rounds, nash))
    rounds = tuple(each for each in rounds if each.sheet != "only")
    for_sheets = (sheet.setup_at(depth) for sheet in sheets for depth in sheet.rounds)
    more = {setup.digest for setup in for_sheets} - {each.setup.digest for each in rounds}
    check_rounds(len(rounds) + len(more))
    pushes, calls = (
        top.one(key, partial(list_ranges, top, context, key), Listed(key))
        for key in ("breakeven", "call")
    )
    bets: tuple[float, ...] = top.one("bluffing", _read_bets, ())
    count = pushes.count + calls.count + sum(map(chart_count, nash)) + len(rounds) + bool(bets)
    check_count(count := count + len(sheets))
    check_solves({setting.question for setting in nash})
    if not count:
        raise InputError(
            "The set has no chart. Add [breakeven], [call], [[nash]], [[preflop]] or [bluffing]."
        )
    is_bundled = path.parent == EXAMPLE.parent
    return ChartSet(
        name=top.one("name", text, _printable(path.stem)),
        source=f"the bundled set {path.stem}" if is_bundled else _printable(path.name),
        path=None if is_bundled else path.expanduser().resolve(),
        formats=top.many("formats", choice("format", FORMATS)) or ("png", "csv", "pdf"),
        paper=top.one("paper", choice("paper", tuple(PAPERS)), "a4"),
        pushes=pushes.read(context),
        calls=calls.read(context),
        nash=nash,
        bets=bets,
        rounds=rounds,
        sheets=sheets,
        full=top.one("full", flag, False),
    )


def _read_bets(table: Any) -> tuple[float, ...]:
    bets = Section(table, ("bets",)).sweep(
        "bets", lambda bet: read_amount(bet, "bet", percent=True)
    )
    if not 1 <= len(bets) <= _MOST_BETS:
        raise InputError(f"bets must hold 1 to {_MOST_BETS} sizes in pots, as in bets = [0.5, 1].")
    return bets
