"""Whether a tournament pays for knockouts, and how, from what its hands and its summary state."""

import re
from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

_BOUNTY_NAME = re.compile(r"(?i:bount(?:y|ies)|knock ?-?out|mystery)|\b[PS]?KO\b")
# A satellite is named after its target, so its name says nothing of its own bounties.
_SATELLITE = re.compile(r"(?i)\b(?:satellites?|sats?|steps?|qualifier|feeder)\b|\bto +[$€£]")
_LARGEST_PLAIN = (
    0.5  # of the prize part. Progressive and mystery bounties are about as large as it.
)


class Knockouts(Enum):
    NONE = auto()
    PLAIN = auto()  # every head has the buy-in's bounty, which is paid whole
    PROGRESSIVE = auto()  # each seat shows its own, and a part of it goes on the winner's head
    UNKNOWN = auto()  # there may be bounties, and they cannot be priced


class Evidence(NamedTuple):
    """What one hand or one summary states. Amounts are in money."""

    named: bool = False  # the tournament's own name speaks of bounties
    mystery: bool = False
    prize_part: float = 0.0  # of the buy-in
    bounty_part: float = 0.0
    on_seats: bool | None = None  # None where a growing bounty might not be shown
    paid: float | None = None  # a knockout was paid so much, or 0 if the amount is not known
    short_pool: bool = False  # the prizes come to far less than the buy-ins

    @classmethod
    def of_name(cls, name: str) -> "Evidence":
        named = bool(_BOUNTY_NAME.search(name)) and not _SATELLITE.search(name)
        return cls(named, named and "mystery" in name.lower())


def knockouts(evidence: Collection[Evidence]) -> Knockouts:
    """From all that is known of one tournament.

    >>> knockouts([Evidence(prize_part=8, bounty_part=2, on_seats=False)]).name
    'PLAIN'
    >>> knockouts([Evidence(prize_part=5, bounty_part=5, on_seats=False)]).name
    'UNKNOWN'
    """
    if any(each.mystery for each in evidence):
        return Knockouts.UNKNOWN
    if any(each.on_seats for each in evidence):
        return Knockouts.PROGRESSIVE
    payments = {each.paid for each in evidence} - {None}
    for each in evidence:
        is_small = each.bounty_part <= _LARGEST_PLAIN * each.prize_part
        is_whole = payments == {each.bounty_part} or (is_small and not payments)
        if each.bounty_part and each.on_seats is False and is_whole:
            return Knockouts.PLAIN
    hinted = any(each.bounty_part or each.named or each.short_pool for each in evidence)
    return Knockouts.UNKNOWN if hinted or payments else Knockouts.NONE
