"""Tables of prizes or of chip counts: pasted from a lobby, or saved from a spreadsheet.

The grammar, which docs/tournaments.md gives to players:

    table = titles, a heading and rows, of which only the rows are needed
    row   = places, a name and amounts, of which only an amount is needed
    note  = words such as Total or Average with their amount, anywhere

`cells.py` cuts the lines. A few tables have two readings: `1,500` is a number or a place and a
prize, and `1.500` has three decimals or none. Each is tried, and if both make sense we refuse.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import dropwhile, zip_longest
from typing import TypeVar

from pushfold.amounts import CURRENCY, POINT_OR_THOUSANDS, figure, read_amount
from pushfold.errors import InputError, located, quote
from pushfold.spot.payoffs.cells import AMOUNT, APART, TextLine, cut, lines_of, separator
from pushfold.spot.payoffs.prizes import PLACES, read_places

_AFTER_PLACES = re.compile(rf"(?i)(?:[ :=)]|[-\u2013\u2014] |places?\b|\.\.+)+|$|(?={CURRENCY})")
_DATE = re.compile(r"\d+[-. ]+[a-z]{3}(?:-\d+)?|[a-z]{3}-\d+|\d+[-/.]\d+[-/.]\d+", re.I)
_PLACE_HEADING = re.compile(r"\b(?:places?|pos|positions?|rank|finish|platz|from|to)\b|^#$", re.I)
_OTHER_HEADING = re.compile(
    r"bount|knockout|\bkos?\b|points|^(?:table|seat|players|entries)$", re.I
)
_POOL = r"\b(?:(?:grand |sub ?)?totals?|sum|(?:prize ?)?pool|guaranteed?|gtd)\b"
_NOTED = (
    rf"(?:{_POOL}|\b(?:average|avg|blinds?|ante|level|day|table|buy-?in|entries|entrants|players"
    r"|left|remaining|places|paid)\b)"
)
_NOTE = re.compile(rf"(?=.*{_NOTED})(?:{_NOTED}|\b(?:prizes?|chips|stack|bb|k)\b|[\W\d])*+", re.I)
# Where an amount is wanted: money, or figures that end a cell, with something stuck to it.
_UNCLEAR = re.compile(
    rf"(?:^| )(?:{CURRENCY}\d[\d,.]*[^\w\s,.]\S*|\d[\d,.]*[^\w\s,.:]+$|\d+(?:,\d{{3}})+[^\s,.]+$)"
)
_TOTAL = re.compile(r"(?i)(?:\b(?:grand|totals?|sum|prizes?|pool|prizepool|chips|bb)\b|[\W\d])*+")
_ROUNDED = 0.01  # so far may a total be from the sum of its rows
_YEAR = 1900  # a title may start with one

Read = TypeVar("Read", bound=Sequence[float])


@dataclass(frozen=True)
class AmountCell:
    amount: str
    heading: str  # of its column, or of a table that has no columns
    has_own_column: bool  # under that heading
    cell: str
    after: str  # the rest of its cell


@dataclass(frozen=True)
class AmountRow:
    line: TextLine
    places: tuple[int, int] | None
    entries: tuple[AmountCell, ...]  # where the heading names the wanted columns, only theirs
    is_named: bool  # it has words before its first amount


@dataclass(frozen=True)
class AmountTable:
    """Either every row has places, or none has."""

    rows: tuple[AmountRow, ...]
    notes: tuple[TextLine, ...]

    def adds_up(self, amounts: Sequence[float]) -> bool:
        """Whether a note gives their total."""
        stated = (note.text for note in self.notes if re.search(_POOL, note.text, re.I))
        totals = (_size(total) for text in stated for total in APART.findall(text))
        return any(math.isclose(total, sum(amounts), rel_tol=1e-3) for total in totals)


def read_table(
    text: str, wanted: re.Pattern[str], amounts_of: Callable[[AmountTable], Read], unit: float = 1.0
) -> Read:
    """`wanted` finds the column's heading, and `amounts_of` refuses a table that makes no sense.

    It counts in `unit`s of what is written, such as a big blind.
    """
    found: dict[tuple[float, ...], Read] = {}
    failures = []
    for lines, ranked, is_rival in _layouts(lines_of(text), wanted):
        for thousands in (True, False):
            try:
                table = _styled(_table(lines, wanted, ranked), thousands)
                amounts = amounts_of(table)
                _check_notes(table, amounts)
                _check_totals(table, amounts, unit)
            except InputError as failure:
                failures.append(failure)
                continue
            if not is_rival and (thousands or found):  # three decimals only ever cast doubt
                found.setdefault(tuple(amounts), amounts)
    if len(found) > 1:
        one, other, *_ = (
            "; ".join(figure(unit * amount) for amount in way[:3]) + "..." * (len(way) > 3)
            for way in found
        )
        raise InputError(
            f"This could be {quote(one)} or {quote(other)}. Leave out thousands marks, give at "
            "most two decimals, and put the heading Place over any places."
        )
    if not found:
        raise failures[0]
    return next(iter(found.values()))


def either(entries: Sequence[AmountCell], name: str, heading: str) -> InputError:
    one, other = (
        quote(entry.amount) + f" under {quote(entry.heading)}" * bool(entry.heading)
        for entry in entries[:2]
    )
    return InputError(
        f"The {name} could be {one} or {other}. Leave one amount on each line, or put the heading "
        f"{heading} over the right column alone."
    )


def _layouts(
    lines: list[TextLine], wanted: re.Pattern[str]
) -> Iterator[tuple[list[TextLine], bool, bool]]:
    """The lines in cells, whether rows have places, and whether it is only for its error."""
    delimiter = separator(lines, wanted)
    lines = cut(lines, delimiter)
    if paired := _paired(lines):
        yield paired, True, False
        return
    rows = [line for line in lines if _has_amount(line.cells) and not _is_note(line)]
    figures = [line.text for line in rows if line.is_figures]
    if not delimiter and 2 * len(figures) > len(rows) and all(map(AMOUNT.fullmatch, figures)):
        # Each is one number, whose thousands could be a place.
        starts = [start for text in figures if (start := re.match(r"(\d+)([ ,])\d", text))]
        places = sorted(int(start[1]) for start in starts)
        counted = places == list(range(1, len(figures) + 1))
        if len(places) == len(figures) > 1 and places[0] == 1:
            yield cut(lines, starts[0][2].strip()), True, not counted
        # Three that count 1, 2, 3 are no accident.
        yield lines, False, counted and [int(start[1]) for start in starts[:3]] == [1, 2, 3]
        return
    placed = (_leading_places(line.filled) for line in rows)
    leading = [found[0] for found, rest in placed if found and _has_amount(rest)]
    heading = _heading(lines, wanted)
    if heading and len(heading.filled) > 1 and wanted.search(heading.filled[0]):
        leading = []
    marked = any(not re.fullmatch(r"[\d,]+(?:\.0+)?", start) for start in leading)
    is_usual = 2 * len(leading) > len(rows)  # one among many is a name, such as `1st Timer`
    is_sure = (marked and is_usual) or _place_columns(heading, wanted)
    ways = [True] if is_sure else [is_usual, not is_usual] if leading else [False]
    yield from ((lines, ranked, False) for ranked in ways)


def _paired(lines: list[TextLine]) -> list[TextLine]:
    """Copied from a web page, a place and its amount may come on two lines."""
    rows = [line for line in lines if line.is_figures and not _is_note(line)]
    places, amounts = [PLACES.fullmatch(row.text) for row in rows[::2]], rows[1::2]
    starts = [found[1] for found in places if found]
    if not len(starts) == len(places) == len(amounts) or starts[:1] != ["1"]:
        return []
    if not all(AMOUNT.fullmatch(row.text) for row in amounts) or (
        rows[0].text == "1" and starts[1:2] != ["2"]  # a column that starts with an amount of 1
    ):
        return []
    return [
        TextLine(one.number, f"{one.typed} {other.typed}", one.text, (one.text, other.text))
        for one, other in zip(rows[::2], amounts, strict=True)
    ]


def _has_amount(cells: Sequence[str]) -> bool:
    return any(map(APART.search, cells))


def _is_note(line: TextLine) -> bool:
    return bool(_NOTE.fullmatch(APART.sub("", " ".join(line.cells))))


def _heading(lines: list[TextLine], wanted: re.Pattern[str]) -> TextLine | None:
    """The last line of words that names a column, before the first amount under such a line."""
    found = None
    for line in lines:
        if found and _has_amount(line.cells) and not _is_note(line):
            break
        names = any(wanted.search(cell) or _PLACE_HEADING.search(cell) for cell in line.cells)
        if names and not line.has_digits and (len(line.filled) > 1 or not _is_note(line)):
            found = line
    return found


def _place_columns(heading: TextLine | None, wanted: re.Pattern[str]) -> list[int]:
    cells = heading.cells if heading and len(heading.filled) > 1 else ()
    named = (n for n, cell in enumerate(cells) if _PLACE_HEADING.search(cell))
    return [n for n in named if not wanted.search(cells[n])]


def _leading_places(cells: Sequence[str]) -> tuple[re.Match[str] | None, list[str]]:
    """The places that start a line, and its cells without them."""
    at = next((n for n, cell in enumerate(cells) if cell), 0)
    first, ways = re.sub(r"(?i)^places? ", "", cells[at]), []
    if run := PLACES.match(first):
        # In `1 - 500` the dash is a gap.
        for found in (run, PLACES.match(first, 0, run.start(2) - 1) if run[2] else None):
            if found and (gap := _AFTER_PLACES.match(first, found.end())):
                ways.append((found, [*cells[:at], first[gap.end() :], *cells[at + 1 :]]))
    return max(ways, key=lambda way: _has_amount(way[1]), default=(None, list(cells)))


def _table(lines: list[TextLine], wanted: re.Pattern[str], ranked: bool) -> AmountTable:
    heading = _heading(lines, wanted)
    rows: list[AmountRow] = []
    notes: list[TextLine] = []
    for before, line in zip([None, *lines], lines, strict=False):
        is_amount = AMOUNT.fullmatch(" ".join(line.filled))
        if heading and line.cells == heading.cells:
            continue
        if is_amount and before and before in notes[-1:] and not before.has_digits:
            both = f"{before.text}\n{line.text}"
            notes[-1] = TextLine(line.number, both, both)
        elif _is_note(line):
            notes.append(line)
        elif not heading or line.number > heading.number:
            with located(line.where):
                rows.append(_row(line, heading, wanted, ranked))
        elif is_amount:
            raise InputError(f"{line.where}: This is above the heading. Move it, or delete it.")
    if not heading or (ranked and len(heading.filled) < 2):
        rows = list(dropwhile(partial(_is_title, rows), rows))
    if _ends_with_sum(rows):
        last = rows.pop()
        total = " ".join(("Total", *(entry.amount for entry in last.entries)))
        notes.append(replace(last.line, text=total))
    if not ranked:
        return AmountTable(tuple(rows), tuple(notes))
    if stray := next((row for row in rows if row.entries and not row.places), None):
        raise InputError(
            f"{stray.line.where}: This is not a place and its amount, as the other lines are."
        )
    return AmountTable(tuple(row for row in rows if row.places), tuple(notes))


def _ends_with_sum(rows: list[AmountRow]) -> bool:
    """As a spreadsheet has it: an amount with no name or place, under rows that all have one."""
    others = [row for row in rows[:-1] if row.entries]
    if len(others) < 2 or not rows[-1].entries or rows[-1].places or rows[-1].is_named:
        return False
    is_bare = not _has_words(rows[-1].line)
    return all(row.places or row.is_named or (is_bare and _has_words(row.line)) for row in others)


def _has_words(line: TextLine) -> bool:
    return bool(re.search(r"[^\W\d]", APART.sub("", " ".join(line.cells))))


def _is_title(rows: list[AmountRow], row: AmountRow) -> bool:
    """One may hold an amount only above a first place, where no row can be missed."""
    is_row = row.places and not (row.is_named and row.places[0] > _YEAR)
    return not row.entries or (not is_row and any(r.places and r.places[0] == 1 for r in rows))


def _row(
    line: TextLine, heading: TextLine | None, wanted: re.Pattern[str], ranked: bool
) -> AmountRow:
    names = heading.cells if heading else ("",)
    cells, found = list(line.cells), None
    if line.has_digits and len(names) > 1 and any(cells[len(names) :]):
        raise InputError(
            "There are more cells than headings. "
            "Put an amount with a thousands comma in quotes, or leave the comma out."
        )
    if columns := _place_columns(heading, wanted):
        run = "-".join(cell for n, cell in enumerate(cells) if n in columns and cell)
        if _DATE.fullmatch(run):
            raise InputError("A spreadsheet has made a date of these places. Write 10 to 12.")
        found = PLACES.fullmatch(run.lstrip("T="))  # as a tie is marked
        cells = ["" if n in columns else cell for n, cell in enumerate(cells)]
    elif ranked:
        found, cells = _leading_places(cells)
    is_named = bool(re.search(r"[^\W\d]", APART.split(" ".join(cells))[0]))
    return AmountRow(line, found and read_places(found), _entries(cells, names, wanted), is_named)


def _entries(
    cells: list[str], names: Sequence[str], wanted: re.Pattern[str]
) -> tuple[AmountCell, ...]:
    named = [(names[0], cell) for cell in cells]
    if len(names) > 1:
        columns = [n for n, name in enumerate(names) if not _OTHER_HEADING.search(name)]
        columns = [n for n in columns if wanted.search(names[n])] or columns
        named = [(names[n], cells[n]) for n in columns if n < len(cells)]
    for _, cell in named:
        if unclear := _UNCLEAR.search(APART.sub("", cell)):
            raise InputError(
                f"{quote(unclear[0].strip())} is not an amount. Write it in digits alone."
            )
    is_one_word = bool(re.fullmatch(r"(?i)\S+(?: \(.*\)| (?:in )?(?:bbs?|blinds|%))?", names[0]))
    has_whole = any(AMOUNT.fullmatch(cell) for _, cell in named)
    return tuple(
        AmountCell(
            amount[0], name, len(names) > 1 or is_one_word, cell, cell[amount.end() :].strip()
        )
        for name, cell in named
        for amount in APART.finditer(cell)
        # Beside a cell that is an amount, a number among words is a part of a name.
        if amount[0] == cell or not has_whole or re.search(CURRENCY, amount[0])
    )


def _styled(table: AmountTable, thousands: bool) -> AmountTable:
    """With plain numbers. A point before three digits marks `thousands`, if nothing else tells."""
    amounts = " ".join(entry.amount for row in table.rows for entry in row.entries)
    decimal_comma = bool(re.search(r",\d\d?(?!\d)|\.\d{3}\.", amounts))
    if not decimal_comma and re.search(r",|\.(?!\d{3}(?!\d))|(?<!\d)0\.|\d{4}\.", amounts):
        thousands = False

    def plain(entry: AmountCell) -> AmountCell:
        return replace(entry, amount=_plain(entry.amount, decimal_comma, thousands))

    rows = (replace(row, entries=tuple(map(plain, row.entries))) for row in table.rows)
    return replace(table, rows=tuple(rows))


def _plain(amount: str, decimal_comma: bool = False, thousands: bool = True) -> str:
    if re.search(r",\d\d?(?!\d)", amount) or (
        decimal_comma and re.fullmatch(r"[^,]*,[^,.]*", amount)
    ):
        return amount.replace(".", "").replace(",", ".")
    if re.fullmatch(rf"(?:{CURRENCY} ?)?{POINT_OR_THOUSANDS}(?: ?{CURRENCY})?", amount):
        if thousands or decimal_comma:
            return amount.replace(".", "")
        return re.sub(r"\.\d{3}", r"\g<0>0", amount)  # a fourth decimal leaves no doubt
    return amount


def _check_notes(table: AmountTable, amounts: Sequence[float]) -> None:
    """Where no places tell, an amount under a note's words could be a row."""
    apart = [note for note in table.notes if "\n" in note.text]
    if table.rows and table.rows[0].places:
        return
    for note in apart:
        if not AmountTable((), (note,)).adds_up(amounts):
            raise InputError(
                f"{note.where}: This amount could be one of the list, or go with the words above "
                "it. Delete the words, or both lines."
            )


def _check_totals(table: AmountTable, amounts: Sequence[float], unit: float) -> None:
    """A total under the rows is their sum. One above them may count rows that were not copied."""
    columns = zip_longest(*(row.entries for row in table.rows))
    sums = [sum(amounts), unit * sum(amounts)]
    sums += [sum(_size(entry.amount) for entry in column if entry) for column in columns]
    for note in table.notes:
        stated = list(map(_size, APART.findall(note.text)))
        if not stated or not _TOTAL.fullmatch(APART.sub("", note.text)):
            continue
        is_sum = bool(re.search(r"(?i)total|sum", note.text)) and "pool" not in note.text.lower()
        is_sum &= note.number > table.rows[-1].line.number
        ratios = [total / each for total in stated for each in sums if each]
        if not any(
            ratio > 1 - _ROUNDED and (ratio < 1 + _ROUNDED or not is_sum) for ratio in ratios
        ):
            raise InputError(
                f"{note.where}: The rows add up to {figure(unit * sum(amounts))}, and not to this "
                "total. Correct the row that is wrong or missing, or delete the total."
            )


def _size(amount: str) -> float:
    return read_amount(_plain(amount).rstrip("%").lstrip("-"), "amount", zero=True)
