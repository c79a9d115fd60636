"""Betting lines and locks as people type them: `CO raise 2.5, BTN call`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from pushfold.amounts import Amount
from pushfold.errors import InputError, quote, unknown
from pushfold.spot.positions import as_key, seat_named

if TYPE_CHECKING:
    from pushfold.pricing.ranking import RangeLike

ANY = "any"  # in a lock, it stands for every seat
_VERBS = {
    "fold": ("fold",),
    "check": ("check",),
    "limp": ("limp", "complete", "overlimp"),
    "call": ("call", "flat"),
    "raise": ("raise", "open", "reraise", "3bet", "4bet", "squeeze", "isolate", "iso"),
    "min-raise": ("minraise",),
    "all-in": ("allin", "shove", "jam", "push", "reshove", "movein", "movesin", "goesallin"),
}
_SPELLINGS = {
    word + ending: verb
    for verb, words in _VERBS.items()
    for word in words
    for ending in ("", "s", "es")
}
_TURN = re.compile(
    r"(?P<seat>UTG ?\+? ?\d(?![\w.]|-bet)|[^\s:-]+)[\s:-]+(?P<verb>[34]?[a-z\s-]+?)"
    r"(?:(?:\sto)?\s*(?P<size>[\d.].*))?",
    re.I,
)
# A range has commas of its own, so after one, only a seat's name starts the next action.
_NEXT_SEAT = re.compile(r"[,;]\s*(?=(?:UTG ?\+? ?\d?|LJ|HJ|CO|BTN|BU|SB|BB)[\s:]+[a-z34])", re.I)


class Step(NamedTuple):
    """One seat's action, before it is held to the rules of either game."""

    seat: int
    verb: str  # one of `_VERBS`
    size: Amount | None = None  # of a raise
    hands: "RangeLike | None" = None  # the range that it is taken with, if that is given

    def words(self, positions: Sequence[str]) -> str:
        size = "" if self.size is None else f" {self.size}"
        return f"{as_key(positions[self.seat])} {self.verb}{size}"


def read_steps(positions: tuple[str, ...], typed: object) -> list[Step]:
    """From text, or a list of texts.

    >>> [tuple(step) for step in read_steps(("CO", "BTN", "SB", "BB"), "CO limp=22+,A2s+; bb jams")]
    [(0, 'limp', None, '22+,A2s+'), (3, 'all-in', None, None)]
    """
    found = []
    for text in typed if isinstance(typed, list | tuple) else [typed] * (typed is not None):
        if not isinstance(text, str):
            raise InputError(f"The action {quote(text)} must be text, such as 'CO raise 2.5'.")
        found += [_step(positions, *turn) for turn in _split_turns(text)]
    return found


def _split_turns(text: str) -> Iterator[tuple[str, str | None]]:
    """Each action's words, and the range after its `=`."""
    for part in _NEXT_SEAT.split(text):
        words, equals, hands = part.partition("=")
        turns = [" ".join(turn.split()) for turn in re.split(r";|,(?!\d)", words) if turn.strip()]
        yield from ((turn, None) for turn in turns[:-1])
        yield from ((turn, hands.strip() if equals else None) for turn in turns[-1:])
        if equals and not turns:
            raise InputError(f"{quote(part)} names no action. Write it like 'CO raise=25%'.")


def _step(positions: tuple[str, ...], words: str, hands: str | None) -> Step:
    if not (typed := _TURN.fullmatch(words)):
        raise InputError(
            f"{quote(words)} must be a seat and what it did, such as 'CO raise 2.5'. "
            "Part the actions with commas."
        )
    verb = _SPELLINGS.get(re.sub(r"[\s-]", "", typed["verb"].lower()))
    if not verb:
        raise unknown("action", typed["verb"], _VERBS)
    if typed["size"] and verb != "raise":
        raise InputError(f"{quote(words)} has a size, which only a raise takes. Leave it out.")
    return Step(seat_named(positions, typed["seat"]), verb, typed["size"], hands)


def lock_pairs(locks: Any) -> Iterator[tuple[str, "RangeLike"]]:
    if isinstance(locks, Mapping):
        locks = list(locks.items())
    if locks is None:
        return
    for lock in locks if isinstance(locks, list | tuple) else [locks]:
        match lock.split("=", 1) if isinstance(lock, str) else lock:
            case (str(name), hands):
                yield name, hands
            case _:
                raise InputError(
                    f"The lock {quote(lock)} must be a decision, '=' and a range. "
                    "Write it like BB:SB=10%."
                )


def split_lock(name: str) -> tuple[str, str] | None:
    """The decision and any action of `BB:SB` or `BB:SB call`. None if the name is a line."""
    name = re.sub(r"(?i)\bUTG ?\+? ?(?=\d\b(?!-bet))", "UTG", " ".join(name.split()))
    decision, _, verb = re.sub(" ?([,:]) ", r"\1", name).partition(" ")
    return None if verb and not decision.partition(":")[2] else (decision, verb)
