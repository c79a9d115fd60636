"""The tournament summaries that sites save beside the hands."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from operator import itemgetter

from pushfold.amounts import read_amount
from pushfold.errors import InputError
from pushfold.spot.payoffs.knockouts import Evidence

_HEADERS = {
    "PokerStars": re.compile(r"(?m)^\s*(?:PokerStars|Full Tilt) Tournament #(\d+),"),
    "GGPoker": re.compile(r"(?m)^Tournament #(\d+), .*\n+Buy-in:"),
    "Winamax": re.compile(r"(?m)^Winamax Poker - Tournament summary : .*\((\d+)\)"),
    "Unibet": re.compile(r"(?m)^Unibet Tournament #(\d+),"),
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
_OWN_PLACE = re.compile(r"You finished (?:the tournament )?(?:in )?(\d{1,7})")
_REBUYS = re.compile(r"(?im)^(?:Total )?(?:re-?buy|add-?on)")
# A name may hold anything, and a second entry has its number after it.
_ROW = re.compile(r"(?m)^ +(\d{1,7}): (.{1,80}?)(?: \[\d+\])? \([^\n]{0,80}?\),(.*)")
_UNIBET_ROW = re.compile(r"(?m)^(\d{1,7}): (.{1,110}) finished(?: +(\S*\d\S*))? *$")
_PAID = re.compile(rf" *{_MONEY}(?: \([\d.]+%\))? *")
_LARGEST_JACKPOT_GAME = 8  # entrants
_TICKET = "qualified for the target"


@dataclass(frozen=True)
class Summary:
    site: str
    tournament: str
    entrants: int  # 0 if it does not say
    buy_in: float  # what an entry adds to the prizes and bounties, or 0
    evidence: Evidence  # of what a knockout pays
    prizes: tuple[float, ...]  # empty unless it gives them all
    places: dict[str, int] = field(default_factory=dict, compare=False)  # each player's best
    own_place: int = 0  # of the player that it was saved for, if it says
    has_rebuys: bool = False


def is_summary(text: str) -> bool:
    return _is_open_summary(text) or any(h.search(text, 0, 5000) for h in _HEADERS.values())


def summary_starts(text: str) -> dict[int, tuple[str, str]]:
    """The site and the tournament of each, by where it starts."""
    return {m.start(): (site, m[1]) for site, h in _HEADERS.items() for m in h.finditer(text)}


def read_summaries(text: str) -> Iterator[Summary]:
    if _is_open_summary(text):
        yield _open_summary(text)
    starts = summary_starts(text)
    for start, end in pairwise([*sorted(starts), len(text)]):
        yield _summary(*starts[start], text[start:end])


def _is_open_summary(text: str) -> bool:
    return text.lstrip().startswith("{") and '"tournament_finishes_and_winnings"' in text


def _open_summary(text: str) -> Summary:
    """The Winning network's `.ots`, which is JSON in the Open Tournament Summary format."""
    try:
        found = json.loads(text)
        found = found.get("ots", found)
        rows = sorted(found["tournament_finishes_and_winnings"], key=itemgetter("finish_position"))
        over = not any(row.get("still_playing") for row in rows)
        won = [float(row.get("prize") or 0) + float(row.get("ticket_value") or 0) for row in rows]
        pool, entry, bounty = (
            float(found.get(key) or 0)
            for key in ("prize_pool", "buyin_amount", "bounty_value_amount")
        )
        named = Evidence.of_name(f"{found.get('tournament_name')} {found.get('flags')}")
        return Summary(
            site="Winning",
            tournament=str(found["tournament_number"]).rpartition("#")[2],
            entrants=int(found.get("player_count") or 0),
            buy_in=entry + bounty,
            evidence=named._replace(prize_part=entry, bounty_part=bounty),
            prizes=_if_all(list(filter(None, won)), pool) if over else (),
            places={str(r["player_name"]): int(r["finish_position"]) for r in rows[::-1] if over},
        )
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise InputError("This summary is damaged. Save it again.") from None


def _summary(site: str, number: str, text: str) -> Summary:
    row = _UNIBET_ROW if site == "Unibet" else _ROW
    rows, head = row.findall(text), text[: first.start()] if (first := row.search(text)) else text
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
    # Older summaries add the bounty to the prize part, and only the pool shows it. But a Spin's
    # pool is drawn by lot, as a whole number of buy-ins.
    buy_ins = pool / (sum(parts) or 1)
    is_drawn = entrants <= _LARGEST_JACKPOT_GAME and abs(buy_ins - round(buy_ins)) < 1e-6
    is_short = site == "PokerStars" and 0 < pool < 0.81 * entrants * sum(kept) and not is_drawn
    evidence = Evidence.of_name(head)
    evidence = evidence._replace(
        named=evidence.named or "Type : knockout" in head,
        prize_part=sum(kept[:1]),
        bounty_part=sum(kept[1:]),
        short_pool=is_short,
    )
    return Summary(
        site=site,
        tournament=number,
        entrants=entrants,
        buy_in=sum(kept),
        evidence=evidence,
        prizes=prizes,
        places={name: int(place) for place, name, _ in reversed(rows)} if over else {},
        own_place=int(found[1]) if (found := _OWN_PLACE.search(text)) else 0,
        has_rebuys=bool(_REBUYS.search(head)),
    )


def _listed(rows: list[tuple[str, str, str]], pool: float) -> tuple[float, ...]:
    tickets = sum(_TICKET in rest for _, _, rest in rows)
    paid = (_PAID.fullmatch(rest) for _, _, rest in rows)
    cash = [_money(prize[1]) for prize in paid if prize]
    return _if_all([(pool - sum(cash)) / tickets] * tickets + cash if tickets else cash, pool)


def _if_all(prizes: list[float], pool: float) -> tuple[float, ...]:
    """Only if they add up to the pool. After a deal they may be out of order."""
    in_order = prizes == sorted(prizes, reverse=True) and all(prizes)
    return tuple(prizes) if in_order and pool and abs(sum(prizes) / pool - 1) < 0.01 else ()


def _money(text: str) -> float:
    with suppress(InputError):
        return read_amount(re.sub(r"^(\d+),(\d\d)$", r"\1.\2", text), "amount", zero=True)
    return 0.0
