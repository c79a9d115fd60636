"""Cutting a file's text into hands, a piece at a time, so that memory does not grow with it."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from pushfold.spot.payoffs.summaries import Summary, read_summaries, summary_starts
from pushfold.study.histories.sites import ANY_HAND, ANY_SEATS, FLOP_OR_END, SITES, Site

_LONGEST_HAND = 1 << 16  # characters; a real one has a few thousand
_BLANK = re.compile(r"\n[ \t]*\n\s*")
_GAP = re.compile(r"(?s:.*)\n[ \t]*\n")


class Block(NamedTuple):
    line: int
    site: Site | None  # None for a hand with no header that we know
    id: str
    text: str


def split_hands(pieces: Iterable[str]) -> Iterator[Block | Summary]:
    """A header starts a hand even in mid-line, where a crashed client has carried on writing."""
    text, line = "", 1
    for piece in chain(pieces, [None]):
        text += "\n" if piece is None else piece
        headers = {m.start(): (site, m[1]) for site in SITES for m in site.header.finditer(text)}
        # The last hand may go on in the next piece, so it waits.
        summaries = summary_starts(text) if "\nBuy-I" in text else {}  # Unibet has both in a file
        cuts = sorted({0, *headers, *summaries})
        if piece is None:
            cuts.append(len(text))
        elif len(text) - cuts[-1] > 2 * _LONGEST_HAND:
            cuts.append(len(text) - _LONGEST_HAND)
        for start, end in pairwise(cuts):
            site, number = headers.get(start, (None, ""))
            if start in summaries:
                yield from read_summaries(text[start:end])
            else:
                yield from _blocks(line, site, number, text[start:end])
            line += text.count("\n", start, end)
        text = text[cuts[-1] :]


def _blocks(line: int, site: Site | None, number: str, text: str) -> Iterator[Block]:
    """The hand under a header, and then any whose header is damaged or another site's."""
    starts, last, own = [], 0, bool(site and site.says_button)
    matches = ANY_HAND.finditer(text) if text.count("button") > own else ()
    for count, match in enumerate(matches):
        if count or not own:
            gap = _GAP.match(text, last, match.start())
            own_line = max(last, text.rfind("\n", last, match.start()) + 1)
            starts.append(gap.end() if gap else own_line if count or site else 0)
        last = match.end()
    starts = sorted({*starts, *_other_seat_lists(text, skip_first=site is not None)})
    if site:
        yield Block(line, site, number, text[: min([*starts[:1], _LONGEST_HAND])])
    for before, start in pairwise([0, *starts]):
        line += text.count("\n", before, start)
        yield Block(line, None, "", text[start : start + 200].partition("\n")[0])


def _other_seat_lists(text: str, skip_first: bool) -> Iterator[int]:
    """Where a paragraph starts that lists seats under a header. Not every site names the button."""
    gaps = [gap for gap in _BLANK.finditer(text) if gap.end() < len(text)]
    if skip_first and not gaps:
        return
    starts, ends = (
        [0, *(gap.end() for gap in gaps)],
        [*(gap.start() + 1 for gap in gaps), len(text)],
    )
    for start, end in zip(starts, ends, strict=True):
        if not (seats := ANY_SEATS.search(text, start, end)):
            continue
        head = "\n" + text[start : seats.start()]
        is_summary = FLOP_OR_END.search(head) or (head == "\n" and "<" not in seats[0][:9])
        if not skip_first and not is_summary and not ANY_HAND.search(text, start, end):
            yield start
        skip_first = False
