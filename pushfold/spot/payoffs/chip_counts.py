"""The stacks in a table, such as a lobby's list of players."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from pushfold.amounts import Amount, has_unit, read_amount
from pushfold.errors import InputError, located
from pushfold.spot.payoffs.tables import AmountCell, AmountRow, AmountTable, either, read_table

_HEADING = re.compile(r"chip|stack|\bcount|\bbbs?\b|blinds|jetons|tapis", re.I)
_IN_BLINDS = re.compile(r"\bbbs?\b|blinds", re.I)
_OUT = re.compile(r"\W(?:out|busted|bust|eliminated)\W*$", re.I)

ReadStacks = Callable[[Sequence[Amount]], Sequence[float]]  # it refuses those in the wrong unit


def read_chip_counts(text: str, read: ReadStacks, big_blind: float) -> Sequence[float]:
    return read_table(text, _HEADING, partial(_stacks, read), big_blind)


def _stacks(read: ReadStacks, table: AmountTable) -> Sequence[float]:
    rows = list(table.rows)
    # Copied from a web page, each name may have a line of its own.
    names = rows[-2::-2]
    if len(rows) > 3 and not any(row.entries or row.places for row in names):
        rows = rows[::-2][::-1]
    rows = [row for row in rows if not _is_out(row)]
    if not rows:
        raise InputError("There is no stack. Write one on each line.")
    listed = [_listed(row, rows) for row in rows]
    columns = sorted(zip(*listed, strict=True), key=lambda column: -_size(column[0]))
    if len(columns) > 1 and not _are_chips_and_blinds(columns):
        with located(rows[0].line.where):
            raise either(listed[0], "stack", "Chips")
    _check_ranks(rows, [_size(entry) for entry in columns[0]])
    *others, last = map(_size, columns[0])
    if len(others) > 2 and math.isclose(sum(others), last) and not rows[-1].places:
        raise InputError(
            f"{rows[-1].line.where}: This is the sum of the stacks above it. If it is their total, "
            "delete it. If it is a player's stack, move it up."
        )
    failures = []
    for column in columns:  # the one that is in the unit of this table's stacks
        try:
            return read([_with_unit(entry) for entry in column])
        except InputError as failure:
            failures.append(failure)
    raise failures[0]


def _is_out(row: AmountRow) -> bool:
    if not row.entries:
        return bool(_OUT.search(row.line.text))
    return not any(re.search("[1-9]", entry.amount) for entry in row.entries)


def _listed(row: AmountRow, rows: list[AmountRow]) -> list[AmountCell]:
    entries, last = (
        [entry for entry in each.entries if not entry.amount.endswith("%")]
        for each in (row, rows[-1])
    )
    with located(row.line.where):
        if not entries:
            raise InputError("There is no stack on this line.")
        for entry in entries:
            read_amount(entry.amount, "stack")
        if len(entries) > max(len(last), 1):
            raise either(entries, "stack", "Chips")
        alike = row.places or row.line.cells[1:] or row.is_named == rows[-1].is_named
        if len(entries) < len(last) or not alike:
            raise InputError("This line is unlike the last. Delete it, or write the two alike.")
    return entries


def _size(entry: AmountCell) -> float:
    return read_amount(entry.amount, "stack")


def _with_unit(entry: AmountCell) -> str:
    in_blinds = entry.has_own_column and _IN_BLINDS.search(entry.heading)
    return entry.amount + "bb" * bool(in_blinds and not has_unit(entry.amount))


def _are_chips_and_blinds(columns: list[tuple[AmountCell, ...]]) -> bool:
    """Whether the second is the first over a big blind, to within its rounding."""
    chips, blinds, *more = ([_size(entry) for entry in column] for column in columns)
    big_blind = sum(chips) / sum(blinds)
    told = len(chips) > 1 or has_unit(_with_unit(columns[1][0]))
    in_step = all(abs(c / big_blind - b) < 1 + b / 50 for c, b in zip(chips, blinds, strict=True))
    return not more and told and big_blind >= 10 and in_step


def _check_ranks(rows: list[AmountRow], stacks: list[float]) -> None:
    """Bare numbers are ranks if they count the rows, or rise as the stacks fall."""
    ranks = [row.places[0] for row in rows if row.places]
    if not ranks or rows[0].entries[0].has_own_column or not rows[0].line.text[0].isdigit():
        return
    by_rank = [stack for _, stack in sorted(zip(ranks, stacks, strict=True), key=lambda r: r[0])]
    counted = len(ranks) > 1 and all(later == rank + 1 for rank, later in pairwise(sorted(ranks)))
    falling = len(set(ranks)) > 1 and by_rank == sorted(by_rank, reverse=True)
    if not counted and not (falling and max(ranks) < max(stacks) + len(ranks)):
        first = rows[0]
        raise InputError(
            f"{first.line.where}: The stack could be '{ranks[0]}' or '{first.entries[0].amount}'. "
            "Leave one amount on each line, or put the headings Rank and Chips over the columns."
        )
