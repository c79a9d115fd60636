"""Payouts as people have them: a list, or a lobby's, a summary's or HoldemResources' file."""

import math
import re
from dataclasses import dataclass
from numbers import Real
from pathlib import Path

from pushfold.amounts import Amount, Amounts, read_share, split_list
from pushfold.errors import InputError, located, quote
from pushfold.files import named_file, read_text, suggesting_file
from pushfold.spot.payoffs.holdem_resources import read_structure
from pushfold.spot.payoffs.knockouts import Knockouts, knockouts
from pushfold.spot.payoffs.lobby import read_lobby
from pushfold.spot.payoffs.prizes import PLACES, PrizeList, read_places
from pushfold.spot.payoffs.summaries import is_summary, read_summaries

_REPEATED = re.compile(r"(\d{1,9})[x*\u00d7](.+)", re.I)
_COUNT_LAST = re.compile(r"(.+)[x*\u00d7](\d{1,9})", re.I)
_ORDINAL = re.compile(r"\d(?:st|nd|rd|th)\.?\s", re.I)

_SOME_KNOCKOUT = "knockout"  # of a kind that the file does not state


@dataclass(frozen=True)
class Payouts:
    prizes: tuple[float, ...]  # one for each paid place, first place first
    in_percent: bool | None = None  # None if they are bare numbers
    knockout: str = ""  # such as `KO` or `PKO`, if the file says that there are bounties
    progressive_factor: object = 0.5
    in_buy_ins: bool = False

    def check_money(self, beside: str) -> None:
        """Refuse percentages, and what looks like them, beside other amounts that are money."""
        if self.in_buy_ins:
            raise InputError(f"The prizes are in buy-ins, and {beside} in money. Give --buy-in.")
        if self.in_percent or (self.in_percent is None and math.isclose(sum(self.prizes), 100)):
            first = f"{self.prizes[0]:g}"
            raise InputError(
                f"The payouts {'are' if self.in_percent else 'add up to 100, like'} percentages, "
                f"and {beside} in money, so the two cannot be added. Give the prizes in money"
                + ("." if self.in_percent else f". If they are, write the first as '${first}'.")
            )

    def bounty_cash(self, typed: Amount | None, shown: float | None = None) -> float:
        """The share of a bounty that a knockout pays at once. Hands may have `shown` it."""
        if typed is not None:
            return read_share(typed, "bounty's cash share")
        if self.knockout == "KO":
            return 1.0
        if self.knockout == _SOME_KNOCKOUT and not shown:
            raise InputError(
                "The summary does not say how a bounty is paid. Give --bounty-cash 100% for a "
                "plain knockout, or 50% for a progressive one."
            )
        factor = self.progressive_factor
        if self.knockout not in ("", _SOME_KNOCKOUT) and (self.knockout, factor) != ("PKO", 0.5):
            ways = "--bounty-cash"
            if self.knockout == "PKO" and isinstance(factor, int | float) and 0 <= factor <= 1:
                ways += (
                    f" {100 * factor:g}% if that is the share, or {100 - 100 * factor:g}% if not"
                )
            raise InputError(
                f"The payouts have the bounty type {quote(self.knockout)} and the "
                f"progressiveFactor {quote(factor)}. Say what a knockout pays at once: {ways}."
            )
        return shown or 0.5


def read_payouts(typed: Amounts | Path, folder: Path | None = None, left: int = 0) -> Payouts:
    """A relative `@FILE` is sought in `folder`. `left` is how many players are, if that is known.

    >>> read_payouts("1000,600,3-4:250,2x100").prizes
    (1000.0, 600.0, 250.0, 250.0, 100.0, 100.0)
    """
    if isinstance(typed, Path):
        typed = f"@{typed}"
    if isinstance(typed, str) and typed.lstrip().startswith("@"):
        return _read_file(typed.strip()[1:], folder or Path(), left)
    if isinstance(typed, str) and (_ORDINAL.search(typed) or is_pasted_table(typed)):
        with located("The payouts"):
            return _finished(read_lobby(typed))
    with suggesting_file(typed, folder or Path()):
        return _read_list(typed, left)


def read_envelopes(typed: Amounts | Path, folder: Path | None = None) -> Payouts:
    """As payouts are written. But a list may be in any order, and may hold empty ones."""
    if isinstance(typed, Path) or (isinstance(typed, str) and re.search(r"^\s*@|\n", typed)):
        return read_payouts(typed, folder)
    envelopes = PrizeList()
    envelopes.is_ranked = False
    with suggesting_file(typed, folder or Path()):
        _add_items(envelopes, str(typed) if isinstance(typed, Real) else typed, "envelopes", 0)
    if not any(envelopes):
        raise InputError(f"The envelopes {quote(typed)} hold nothing. Write them like 1000,9x100.")
    return Payouts(tuple(envelopes), envelopes.in_percent)


def is_pasted_table(text: str) -> bool:
    """Several lines that start with a heading or with first place, and not a list that wraps."""
    return "\n" in text.strip() and bool(
        re.match(r"\s*(?:[a-z]{3}|1(?:\s|[,;](?!\s*\n)))", text, re.I)
    )


def _read_file(named: str, folder: Path, left: int) -> Payouts:
    """`FILE`, or `FILE#NAME` for one of several structures in it."""
    path, name = named, None
    if found := re.fullmatch(r"(.+?\.json)#(.+)", named, re.I):
        path, name = found[1], found[2]
    text = read_text(named_file(path, folder))
    with located(quote(path)):
        if is_summary(text):
            return _from_summary(text)
        if text.lstrip().startswith("{") or re.search(r'"prizes"\s*:', text):
            return _finished(*read_structure(text, name))
        if is_saved_list(text.strip()):
            return _read_list(text, left)
        return _finished(read_lobby(text))


def _from_summary(text: str) -> Payouts:
    summary, *others = read_summaries(text)
    if others:
        raise InputError(f"It holds {len(others) + 1} tournaments' summaries. Keep one.")
    if not summary.prizes:
        raise InputError(
            "This summary does not list all the prizes. Save it again once the tournament is over, "
            "or copy the prizes from the lobby."
        )
    has_bounties = knockouts([summary.evidence]) is not Knockouts.NONE
    return Payouts(summary.prizes, False, _SOME_KNOCKOUT * has_bounties)


def is_saved_list(text: str) -> bool:
    """Whether a file is one line, perhaps wrapped after commas, and not a place and its prize."""
    row = re.match(
        r"\"|[a-z]{3}|1[\s,;](?!\d{3}[,;])|\d+(?:st)? ?-[^:]*$|1(?:st)?\.\s|1st\s|\d+:?\s+[$€£]",
        text,
        re.I,
    )
    return bool(text) and not row and not re.search(r"[^,]\n", text)


def _read_list(typed: Amounts, left: int) -> Payouts:
    _add_items(prizes := PrizeList(), typed, "payouts", left)
    with located(f"The payouts {quote(typed)}"):
        return _finished(prizes)


def _add_items(prizes: PrizeList, typed: Amounts, name: str, left: int) -> None:
    if isinstance(typed, str):
        typed = re.sub(r"(?<=\d) *([-:x*\u00d7]) *(?=[\d$€£])", _close_up, typed, flags=re.I)
    for item in split_list(typed, name):
        first = last = prizes.next_place
        with located(f"The {name}, at {quote(item)}"):
            if isinstance(item, str) and (repeated := _REPEATED.fullmatch(item.strip())):
                _check_order(int(repeated[1]), repeated[2], 0 if prizes else left)
                last, item = first + int(repeated[1]) - 1, repeated[2]
            elif isinstance(item, str) and (turned := _COUNT_LAST.fullmatch(item.strip())):
                raise InputError(f"The number of places comes first: {turned[2]}x{turned[1]}.")
            elif isinstance(item, str) and ":" in item:
                places, _, item = item.partition(":")
                if not (found := PLACES.fullmatch(places.strip())):
                    raise InputError("Write places and their prize like 10-12:560.")
                first, last = read_places(found)
            prizes.add(first, last, item)


def _check_order(places: int, prize: str, left: int) -> None:
    """The count comes first. But `530x9` would pay all alike, unless it means nine prizes."""
    if not places:
        raise InputError("That is no places. Leave it out.")
    if left and prize.isdecimal() and 1 < int(prize) < places >= left:
        raise InputError(
            f"That could be {places:,} prizes of {prize}, or {prize} prizes of {places:,}. "
            f"Write '{places}x${prize}' or {prize}x{places}."
        )


def _close_up(found: re.Match[str]) -> str:
    """`9 x 530` and `3 - 5: 250` are one item each, but `50 -30` holds a negative prize."""
    return found[0] if found[0] == " -" else found[1]


def _finished(read: PrizeList, knockout: str = "", progressive_factor: object = 0.5) -> Payouts:
    prizes = tuple(prize for prize in read if prize)
    if not prizes:
        raise InputError("There is no prize. Write them like 50,30,20, or a line like '1st $100'.")
    return Payouts(prizes, read.in_percent, knockout, progressive_factor)
