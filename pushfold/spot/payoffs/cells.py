"""Cutting a table's text into lines and cells, and finding the amounts in them."""

import csv
import re
from dataclasses import dataclass, replace

from pushfold.amounts import CURRENCY, NUMBER, SCALE
from pushfold.errors import InputError, quote

_SIZE = rf"(?!0\d){NUMBER}(?:e[-+]?\d+| ?{SCALE}\b)?"
AMOUNT = re.compile(
    rf"-?(?:{CURRENCY} ?-?{_SIZE}|{_SIZE}(?: ?(?:%|bb\b|{CURRENCY}(?! ?\d)))?)", re.I
)
# One that is no part of a name, a date or a time.
APART = re.compile(
    rf"(?:(?<![^\s(\[:=+\"])|(?<=\D,))(?:{AMOUNT.pattern})(?=,?[\s)\]+\"]|,?$|,\D)", re.I
)
_CODE = r"(?i:\b(?:USD|EUR|GBP|CAD|AUD|CHF|BRL|INR|CNY|JPY|SEK|NOK|DKK))\b"
_MONEY_WITH_COMMAS = rf"{CURRENCY}\d{{1,3}}(?:,\d{{3}})+(?!\d)"
_THOUSANDS = r"(?<![\w,.])\d{1,3}(?:,\d{3})+(?!\d)"  # whatever follows it
_FOOTNOTE = r"(?<=[\d%$€£kKM)])[*†‡¹²³]+(?=[,;|\t\"]|$| (?![\d$€£]))"
_BEFORE_ORDINAL = r"(?<=[\d%$€£])[,;]? +(?=\d+(?:st|nd|rd|th)\b)"
_LONGEST_LINE = 1000


@dataclass(frozen=True)
class TextLine:
    number: int
    typed: str
    text: str  # with one kind of space, a sign for a currency's code, and no footnote's mark
    cells: tuple[str, ...] = ()

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell] or [self.text]

    @property
    def has_digits(self) -> bool:
        return bool(re.search(r"\d", self.text))

    @property
    def is_figures(self) -> bool:
        """Whether it has numbers, and no word beside them."""
        return self.has_digits and not re.search(r"[^\W\d]{3}", AMOUNT.sub("", self.text))

    @property
    def where(self) -> str:
        return f"line {self.number}, {quote(' '.join(self.typed.split()))}"


def lines_of(text: str) -> list[TextLine]:
    """Those that say anything."""
    texts = [re.sub(r"[^\S\t]", " ", line).strip(" ") for line in text.split("\n")]
    if long := [at for at, line in enumerate(texts, 1) if len(line) > _LONGEST_LINE]:
        raise InputError(f"line {long[0]}: This is too long for a row of a table.")
    if len(text.strip().splitlines()) == 1:  # a paste that lost its line ends
        texts = re.split(_BEFORE_ORDINAL, "".join(texts))
    return [
        TextLine(number, line, _plain(line))
        for number, line in enumerate(texts, 1)
        if re.search(r"[\w?]", line) and not line.startswith("sep=")
    ]


def _plain(line: str) -> str:
    text = re.sub(_FOOTNOTE, "", re.sub(_CODE, "$", line))
    return text.replace("\u2019", "'").rstrip(",;\t ")


def separator(lines: list[TextLine], heading: re.Pattern[str]) -> str:
    """What parts the cells, or nothing. The comma in `1st $1,000` and in `100,50` does not."""
    rows = [line.text for line in lines if line.has_digits]
    headings = [line.text for line in lines if not line.has_digits and heading.search(line.text)]
    for delimiter in "\t;|":
        if 2 * sum(delimiter in row for row in rows) > len(rows):
            return delimiter
    outside = (re.sub(_THOUSANDS, "", APART.sub("0", row)) for row in rows)
    parted = sum(bool(re.search(r',(?! )|^"', row)) for row in outside)
    placed = parted and all(re.match(r"[\d-]+,", row) for row in rows)
    named = any(re.search(r"\w\W?,(?! \w+ )", words) for words in headings)
    named = named and any("," in line.typed for line in lines if line.has_digits)
    return "," if 2 * parted > len(rows) or placed or named else ""


def cut(lines: list[TextLine], delimiter: str) -> list[TextLine]:
    def cells(text: str) -> tuple[str, ...]:
        if delimiter == "," and '"' not in text:
            text = re.sub(_MONEY_WITH_COMMAS, lambda money: money[0].replace(",", ""), text)
        parts = (
            next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
            if delimiter
            else [text]
        )
        return tuple(part.strip() for part in parts)

    return [replace(line, cells=cells(line.text)) for line in lines]
