"""The tournament summaries that sites save beside the hands."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from pushfold.amounts import read_amount
from pushfold.errors import InputError

_HEADERS = {
    "PokerStars": re.compile(r"(?m)^\s*(?:PokerStars|Full Tilt) Tournament #(\d+),"),
    "GGPoker": re.compile(r"(?m)^Tournament #(\d+), .*\n+Buy-in:"),
    "Winamax": re.compile(r"(?m)^Winamax Poker - Tournament summary : .*\((\d+)\)"),
    "888poker": re.compile(r"\* \w{3,12} Tournament Summary \*+\s+Tournament ID: (\d+)"),
}
_NUMBER = r"\d(?:[\d,.]{0,20}\d)?"
_MONEY = rf"[^\s\d]{{0,3}}({_NUMBER})"
_BUY_IN = re.compile(r"(?im)^Buy-In ?: (.*)")
_ENTRANTS = re.compile(
    r"(?im)^(\d{1,7}) players|Registered players : (\d{1,7})|finished \d+/(\d{1,7})"
)
_POOL = re.compile(rf"(?im)^(?:Total Prize Pool|Prizepool) ?: {_MONEY}")
_WON = re.compile(rf"(?m)^You (?:won|received a total of) {_MONEY}")
_FIRST = re.compile(r"You finished (?:the tournament )?in 1st place")
# A name may hold anything, and a second entry has its number after it.
_ROW = re.compile(r"(?m)^ +(\d{1,7}): (.{1,80}?)(?: \[\d+\])? \([^\n]{0,80}?\),(.*)")
_PAID = re.compile(rf" *{_MONEY}(?: \([\d.]+%\))? *")
_KNOCKOUT = re.compile(r"(?i:bount(?:y|ies)|knock ?-?out|mystery)|\b[PS]?KO\b")
_TICKET = "qualified for the target"


@dataclass(frozen=True)
class Summary:
    site: str
    tournament: str
    entrants: int  # 0 if it does not say
    buy_in: float  # what an entry adds to the prizes and bounties, or 0
    has_bounties: bool
    prizes: tuple[float, ...]  # empty unless it gives them all
    places: dict[str, int] = field(default_factory=dict, compare=False)  # each player's best


def is_summary(text: str) -> bool:
    return any(header.search(text, 0, 5000) for header in _HEADERS.values())


def read_summaries(text: str) -> Iterator[Summary]:
    found = sorted(
        (match.start(), site, match[1])
        for site, header in _HEADERS.items()
        for match in header.finditer(text)
    )
    for (start, site, number), (end, _, _) in pairwise([*found, (len(text), "", "")]):
        yield _summary(site, number, text[start:end])


def _summary(site: str, number: str, text: str) -> Summary:
    rows = _ROW.findall(text)
    head = text[: first.start()] if (first := _ROW.search(text)) else text
    entrants = int("".join(found.groups(""))) if (found := _ENTRANTS.search(head)) else 0
    line = _BUY_IN.search(head)
    parts = [_money(part) for part in re.findall(_NUMBER, line[1] if line else "")]
    # The fee is the last part, but on GGPoker the second.
    kept = [
        part for n, part in enumerate(parts) if n != (1 if site == "GGPoker" else len(parts) - 1)
    ]
    pool = _money(found[1]) if (found := _POOL.search(head)) else 0.0
    over = not any("still playing" in rest for _, _, rest in rows)
    prizes = _listed(rows, pool) if over else ()
    if _FIRST.search(text) and (won := _WON.search(text)) and _money(won[1]) == pool > 0:
        prizes = prizes or (pool,)
    # A pool of half the buy-ins leaves the other half for bounties.
    is_short = site == "PokerStars" and 0 < pool < 0.8 * entrants * sum(kept)
    return Summary(
        site=site,
        tournament=number,
        entrants=entrants,
        buy_in=sum(kept),
        has_bounties=any(kept[1:]) or is_short or bool(_KNOCKOUT.search(head)),
        prizes=prizes,
        places={name: int(place) for place, name, _ in reversed(rows)} if over else {},
    )


def _listed(rows: list[tuple[str, str, str]], pool: float) -> tuple[float, ...]:
    """Only if they add up to the pool. After a deal they may be out of order."""
    tickets = sum(_TICKET in rest for _, _, rest in rows)
    paid = (_PAID.fullmatch(rest) for _, _, rest in rows)
    cash = [_money(prize[1]) for prize in paid if prize]
    prizes = [(pool - sum(cash)) / tickets] * tickets + cash if tickets else cash
    in_order = prizes == sorted(prizes, reverse=True) and all(prizes)
    return tuple(prizes) if in_order and pool and abs(sum(prizes) / pool - 1) < 0.01 else ()


def _money(text: str) -> float:
    with suppress(InputError):
        return read_amount(re.sub(r"^(\d+),(\d\d)$", r"\1.\2", text), "amount", zero=True)
    return 0.0
