"""What the solver is set: the line so far, whose turn it is, and the ranges that are given."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path

import numpy as np

from pushfold.amounts import read_amount
from pushfold.errors import InputError, located, quote
from pushfold.nash.habits import scale_sentence
from pushfold.pool.model import Pool
from pushfold.preflop.actions import Sizes, usual_actions, usual_size
from pushfold.preflop.tree import Shape
from pushfold.pricing.ranking import RangeLike, Usual, openers_ranking, read_range
from pushfold.ranges.formats import hands_text
from pushfold.ranges.range import Range
from pushfold.spot.betting import ALL_IN, CALL, ROUNDING, Action, ActionKind, Betting, Line, Turn
from pushfold.spot.lines import action_words, line_title
from pushfold.spot.nodes import Play
from pushfold.spot.positions import seat_named
from pushfold.spot.spot import Spot
from pushfold.spot.table import Table
from pushfold.spot.typed_lines import ANY, Step, lock_pairs, read_steps, split_lock


@dataclass(frozen=True)
class RoundSetup:
    spot: Spot
    shape: Shape
    locks: dict[Line, Range]  # by the line that ends with the action
    asked: Line | None  # the line to the one decision that is wanted
    call_scale: float | None = None  # for the calls of one all-in that are not locked
    onward: bool = False  # whether all that follows the asked decision is wanted too
    pool: Pool | None = None
    is_longer: bool = False  # see `settings.LONGER`

    @property
    def digest(self) -> str:
        """A hash of what was asked. Results files hold it, so it must not change."""
        locks = [(line, hands.weights.tolist()) for line, hands in self.locks.items()]
        added = [(line, sorted(map(repr, more))) for line, more in self.shape.added.items()]
        more = (each for each in (self.call_scale, self.pool) if each is not None)
        longer = ("longer",) * self.is_longer
        whole = repr((self.spot, self.shape.sizes, added, locks, self.asked, *more, *longer))
        return hashlib.sha256(whole.encode()).hexdigest()[:16]

    def about(self, name: str) -> "RoundSetup":
        """The same game, but asking for a decision with a name such as `BB:CO-raise2,BTN-call`."""
        own, _, facing = name.partition(":")
        lines = LineReader(self.spot.table, self.shape.sizes, added=dict(self.shape.added))
        asked = _Reader(lines, Usual.RANKING, Path()).decision(own, facing).line
        return replace(self, shape=Shape(self.shape.sizes, lines.added), asked=asked)

    @property
    def habits(self) -> tuple[str, ...]:
        """A sentence for each range that was given."""
        said = [self.pool.description] if self.pool else []
        for line, hands in self.locks.items():
            states = Betting.along(self.spot.table, line[:-1])
            if hands.combos or sum(other[:-1] == line[:-1] for other in self.locks) == 1:
                who = line_title(states) + "," * bool(states[-1].entered)
                did = Play.of(states[-1], line[-1].action).does
                said.append(f"As given, {who} {did} with {hands.describe()}: {hands_text(hands)}.")
        if self.call_scale is not None:
            said.append(scale_sentence(self.call_scale, others=bool(self.locks)))
        return tuple(said)


def read_setup(
    spot: Spot,
    sizes: Sizes,
    after: Sequence[Step] = (),
    seat: str | None = None,
    locks: object = None,
    ranking: str = Usual.RANKING,
    chips: float = 1.0,
    folder: Path = Path(),
    also: Action | None = None,
) -> RoundSetup:
    """`also` is one more action to offer at the decision that is asked about."""
    if Betting.start(spot.table).is_over:
        raise InputError("Posting leaves nobody a decision, so there is nothing to solve.")
    sizes = sizes.played_for(spot.payoffs)
    reader = _Reader(lines := LineReader(spot.table, sizes, chips), ranking, folder)
    betting = reader.walk(after)
    asked = lines.decision(betting, seat).line if after or seat is not None else None
    if also and asked is not None:
        lines.added[asked] |= {also}
    # A lock on one seat comes before a lock on any.
    for name, hands in sorted(lock_pairs(locks), key=lambda lock: lock[0].lower().count(ANY)):
        with located(f"The lock on {quote(name)}"):
            reader.lock(name, hands)
    reader.check(asked or ())
    return RoundSetup(spot, Shape(sizes, lines.added), reader.locks, asked)


@dataclass
class LineReader:
    """It notes every decision that it passes, so that the tree will have it and its action."""

    table: Table
    sizes: Sizes
    chips: float = 1.0  # in a big blind
    added: dict[Line, frozenset[Action]] = field(default_factory=dict)

    def turn(self, betting: Betting, step: Step) -> Betting:
        """The state after one more action."""
        try:
            betting, size = self.fold_to(betting, step.seat), step.size
            action = self._action(betting, step.verb, None if size is None else str(size))
            return self._after(betting, action)
        except _CannotError as reason:
            words = step.words(self.table.positions)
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


class _Reader:
    def __init__(self, lines: LineReader, ranking: str, folder: Path) -> None:
        self.lines, self._ranking, self._folder = lines, ranking, folder
        self.locks: dict[Line, Range] = {}

    def walk(self, steps: Sequence[Step]) -> Betting:
        betting = Betting.start(self.lines.table)
        for step in steps:
            betting = self.lines.turn(betting, step)
            if step.hands is not None:
                with located(f"The range of {quote(step.words(self.lines.table.positions))}"):
                    self._give(betting.line, step.hands)
        return betting

    def decision(self, own: str, facing: str) -> Betting:
        positions = self.lines.table.positions
        faced = [part.strip() for part in facing.split(",") if part.strip()]
        if not any("-" in part for part in faced):  # as `nash` names it: all-ins, in any order
            seats = {seat_named(positions, part) for part in faced}
            if len(positions) == 2 and seat_named(positions, own):
                seats.add(0)
            faced = [
                positions[seat] for seat in sorted(seats) if not self.lines.table.is_forced(seat)
            ]
        turns = [part if "-" in part else f"{part} all-in" for part in faced]
        return self.lines.decision(self.walk(read_steps(positions, turns)), own)

    def lock(self, name: str, hands: RangeLike) -> None:
        """`name` is a line, or a decision's name with or without an action after it."""
        if not (parts := split_lock(name)):
            *earlier, last = read_steps(self.lines.table.positions, name)
            self.walk([*earlier, last._replace(hands=hands)])
            return
        (decision, verb), (own, _, facing) = parts, parts[0].partition(":")
        if ANY not in decision.lower():
            self._lock_decision(self.decision(own, facing), verb, hands)
        else:
            found = list(self._any(own, facing))
            if not found:
                raise InputError("No decision at this table fits it.")
            taken = {line[:-1] for line in self.locks}
            for betting in found:
                if betting.line not in taken:
                    self._lock_decision(betting, verb, hands)

    def check(self, asked: Line) -> None:
        for line in {line[:-1] for line in self.locks}:
            states = Betting.along(self.lines.table, line)
            own = [hands.hand_weights for end, hands in self.locks.items() if end[:-1] == line]
            actions = {*usual_actions(states[-1], self.lines.sizes), *self.lines.added[line]}
            total = np.sum(own, axis=0)
            if total.max() > 1 + 1e-6 or (len(own) == len(actions) and total.min() < 1 - 1e-6):
                raise InputError(
                    f"The ranges given for {line_title(states)} overlap, or leave a hand with no "
                    "action. Give each hand one action, and leave the fold or check to be solved."
                )
        for length in range(1, len(asked) + 1):
            if asked[:length] in self.locks and not self.locks[asked[:length]].combos:
                states = Betting.along(self.lines.table, asked[: length - 1])
                did = action_words(states[-1], asked[length - 1].action)
                raise InputError(
                    f"{line_title(states)} has an empty range for '{did}', so that cannot "
                    "happen. Give the hands that do it."
                )

    def _any(self, own: str, facing: str) -> Iterator[Betting]:
        positions = self.lines.table.positions
        names = [own, *filter(None, facing.split(","))]
        choices = [
            range(len(positions)) if name.lower() == ANY else [seat_named(positions, name)]
            for name in names
        ]
        for seat, *faced in product(*choices):
            if faced == sorted(set(faced)) and all(other < seat for other in faced):
                with suppress(InputError):
                    betting = self.decision(positions[seat], ",".join(positions[n] for n in faced))
                    yield from [betting] * (len(betting.entered) == len(faced))

    def _lock_decision(self, betting: Betting, verb: str, hands: RangeLike) -> None:
        """With no action named, the range calls or moves in and the rest fold, as in `nash`."""
        position = self.lines.table.positions[betting.seat]
        if verb:
            step, *_ = read_steps(self.lines.table.positions, f"{position} {verb}")
            self._give(self.lines.turn(betting, step).line, hands)
            return
        _, *actions = usual_actions(betting, self.lines.sizes)
        if betting.entered and not betting.faces_all_in and len(actions) > 1:
            listed = ", ".join(action_words(betting, action) for action in actions)
            raise InputError(f"Name the action before the '=': {position} can {listed}.")
        locked = CALL if betting.faces_all_in and CALL in actions else actions[-1]
        for action in actions:
            self._give(
                (*betting.line, Turn(betting.seat, action)), hands if action == locked else "none"
            )

    def _give(self, line: Line, hands: RangeLike) -> None:
        states = Betting.along(self.lines.table, line[:-1])
        if line in self.locks:
            did = action_words(states[-1], line[-1].action)
            raise InputError(f"{line_title(states)} has two ranges for '{did}'. Keep one.")
        opens = not states[-1].raises and line[-1].action != ALL_IN
        ranking = openers_ranking(self._ranking) if opens else self._ranking
        self.locks[line] = read_range(hands, ranking, self._folder).without_suits


class _CannotError(Exception):
    """Why a turn cannot be taken, in words to follow a colon."""
