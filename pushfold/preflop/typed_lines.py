"""Betting lines as people type them: `CO raise 2.5, BTN call`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pushfold.amounts import read_amount
from pushfold.errors import InputError, quote, unknown
from pushfold.preflop.actions import usual_actions, usual_size
from pushfold.preflop.sizes import Sizes
from pushfold.spot.betting import ALL_IN, Action, ActionKind, Line
from pushfold.spot.positions import seat_named
from pushfold.spot.rules import ROUNDING, Betting
from pushfold.spot.table import Table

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


def split_turns(text: str) -> Iterator[tuple[str, str | None]]:
    """Each action's words, and the range after its `=`.

    >>> list(split_turns("UTG limp=22+,A2s+, CO raise 2,5; BTN call"))
    [('UTG limp', '22+,A2s+'), ('CO raise 2,5', None), ('BTN call', None)]
    """
    for part in _NEXT_SEAT.split(text):
        words, equals, hands = part.partition("=")
        turns = [" ".join(turn.split()) for turn in re.split(r";|,(?!\d)", words) if turn.strip()]
        yield from ((turn, None) for turn in turns[:-1])
        yield from ((turn, hands.strip() if equals else None) for turn in turns[-1:])
        if equals and not turns:
            raise InputError(f"{quote(part)} names no action. Write it like 'CO raise=25%'.")


@dataclass
class LineReader:
    """It notes every decision that it passes, so that the tree will have it and its action."""

    table: Table
    sizes: Sizes
    chips: float = 1.0  # in a big blind
    added: dict[Line, frozenset[Action]] = field(default_factory=dict)

    def turn(self, betting: Betting, words: str) -> Betting:
        """The state after one more action, such as `CO raise 2.5`."""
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
        try:
            betting = self.fold_to(betting, seat_named(self.table.positions, typed["seat"]))
            return self._after(betting, self._action(betting, verb, typed["size"]))
        except _CannotError as reason:
            raise InputError(f"{quote(words)} cannot happen: {reason}") from None

    def decision(self, betting: Betting, name: str | None) -> Betting:
        """The named seat's next turn, or else the next seat's."""
        try:
            if name is not None:
                betting = self.fold_to(betting, seat_named(self.table.positions, name))
            elif betting.is_over:
                raise _CannotError("the betting is over. Leave out the last action.")
        except _CannotError as reason:
            who = "Nobody has a" if name is None else f"The seat {quote(name)} has no"
            raise InputError(f"{who} decision left: {reason}") from None
        self.added.setdefault(betting.line, frozenset())
        return betting

    def fold_to(self, betting: Betting, seat: int) -> Betting:
        position = self.table.positions[seat]
        if seat not in betting.playing:
            raise _CannotError(f"{position} has folded. Give the actions in the order of play.")
        if not betting.has_chips(seat):
            raise _CannotError(f"{position} is all-in.")
        if betting.is_over:
            raise _CannotError("the betting is over.")
        while not betting.is_over and betting.seat != seat:
            betting = self._after(betting, betting.stay_out)
        if betting.is_over:
            raise _CannotError(
                f"if the others fold, the betting is over before it comes to {position}. "
                "Say with --after what one of them did."
            )
        return betting

    def _after(self, betting: Betting, action: Action) -> Betting:
        self.added[betting.line] = self.added.get(betting.line, frozenset()) | {action}
        return betting.after(action)

    def _action(self, betting: Betting, verb: str, size: str | None) -> Action:
        position, free = self.table.positions[betting.seat], betting.to_call < ROUNDING
        if verb in ("fold", "call", "limp") and free:
            raise _CannotError(f"{position} has nothing to call, and can check.")
        if verb == "check" and not free:
            raise _CannotError(f"{position} has {betting.to_call:.4g} bb to call.")
        if verb == "limp" and betting.raises:
            raise _CannotError("there has been a raise. Write call.")
        if verb in ("fold", "check"):
            return betting.stay_out
        nothing_more = betting.effective < betting.level + ROUNDING
        if verb in ("call", "limp") or (verb == "all-in" and nothing_more):
            action = betting.call
        elif nothing_more:
            raise _CannotError(f"{position} can only call or fold, as no more can be bet.")
        elif not betting.may_raise:
            raise _CannotError(
                f"an all-in for less than a raise does not let {position} raise again."
            )
        else:
            action = ALL_IN if verb == "all-in" else self._raise(betting, verb, size)
        if self.sizes.all_in_or_fold and action not in usual_actions(betting, self.sizes):
            raise _CannotError("with --all-in-or-fold, a seat can only move in or fold.")
        return action

    def _raise(self, betting: Betting, verb: str, size: str | None) -> Action:
        position, least = self.table.positions[betting.seat], betting.least_raise
        if size is not None:
            bet = self._bet(betting, size)
        else:
            usual = (action.amount for action in usual_actions(betting, self.sizes))
            bet = least if verb == "min-raise" else next(filter(None, usual), usual_size(betting))
            bet = least if bet > betting.effective - ROUNDING else bet
        if bet > betting.stack + ROUNDING:
            raise _CannotError(f"{position} can bet only {betting.stack:.4g} bb. Write all-in.")
        if bet > betting.effective - ROUNDING:
            return ALL_IN
        if bet < least - ROUNDING:
            raise _CannotError(f"the minimum raise is to {least:.4g} bb. Give the whole bet.")
        return Action(ActionKind.RAISE, round(bet, 6))

    def _bet(self, betting: Betting, size: str) -> float:
        """Players say big blinds even when stacks are in chips, so it is in whichever unit fits."""
        if times := re.fullmatch(r"(?i)(.*\d) ?x", size):
            return read_amount(times[1], "raise") * betting.level
        in_chips, in_blinds = (
            read_amount(size, "raise", big_blind=unit) for unit in (self.chips, 1)
        )
        legal = {
            bet for bet in (in_chips, in_blinds) if betting.least_raise <= bet <= betting.stack
        }
        if len(legal) > 1:
            raise InputError(
                f"The raise to {quote(size)} could be in chips or in big blinds. "
                f"Write {in_chips:g}bb or {in_blinds:g}bb."
            )
        return legal.pop() if legal else in_chips if in_chips >= 1 else in_blinds


class _CannotError(Exception):
    """Why a turn cannot be taken, in words to follow a colon."""
