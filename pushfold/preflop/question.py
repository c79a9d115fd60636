"""What is asked of a round: the line so far, whose turn it is, and the ranges that are given."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from pushfold.errors import InputError, located, quote
from pushfold.nash.habits import ANY, lock_pairs
from pushfold.preflop.actions import usual_actions
from pushfold.preflop.sizes import Sizes
from pushfold.preflop.tree import Shape
from pushfold.preflop.typed_lines import LineReader, split_turns
from pushfold.pricing.ranking import RangeLike, Usual, openers_ranking, read_range
from pushfold.ranges.formats import readable_text
from pushfold.ranges.range import Range
from pushfold.spot.betting import ALL_IN, CALL, Action, Line, Turn
from pushfold.spot.lines import action_words, does, line_title
from pushfold.spot.positions import seat_named
from pushfold.spot.rules import Betting
from pushfold.spot.spot import Spot
from pushfold.spot.table import Table


@dataclass(frozen=True)
class RoundQuestion:
    shape: Shape
    locks: dict[Line, Range]  # by the line that ends with the action
    asked: Line | None  # the line to the one decision that is wanted

    def digest(self, spot: Spot) -> str:
        """A hash of all that the solution depends on."""
        locks = [(line, hands.weights.tolist()) for line, hands in self.locks.items()]
        added = [(line, sorted(map(repr, more))) for line, more in self.shape.added.items()]
        whole = repr((spot, self.shape.sizes, added, locks, self.asked))
        return hashlib.sha256(whole.encode()).hexdigest()[:16]

    def about(self, table: Table, name: str) -> "RoundQuestion":
        """The same game, but asking for a decision with a name such as `BB:CO-raise2,BTN-call`."""
        own, _, facing = name.partition(":")
        lines = LineReader(table, self.shape.sizes, added=dict(self.shape.added))
        asked = _Reader(lines, Usual.RANKING, Path()).decision(own, facing).line
        return RoundQuestion(Shape(self.shape.sizes, lines.added), self.locks, asked)

    def sentences(self, table: Table) -> tuple[str, ...]:
        """One for each range that was given."""
        sentences = []
        for line, hands in self.locks.items():
            states = Betting.along(table, line[:-1])
            if hands.combos or sum(other[:-1] == line[:-1] for other in self.locks) == 1:
                listed = readable_text(hands).replace(",", ", ").replace("random", "any two cards")
                who = line_title(states) + "," * bool(states[-1].entered)
                did = f"{who} {does(states[-1], line[-1].action)}"
                sentences.append(f"As given, {did} with {hands.describe()}: {listed}.")
        return tuple(sentences)


def read_question(
    table: Table,
    sizes: Sizes,
    after: object = None,
    seat: str | None = None,
    locks: object = None,
    ranking: str = Usual.RANKING,
    chips: float = 1.0,
    folder: Path = Path(),
) -> RoundQuestion:
    if Betting.start(table).is_over:
        raise InputError("Posting leaves nobody a decision, so there is nothing to solve.")
    reader = _Reader(LineReader(table, sizes, chips), ranking, folder)
    turns = list(_turns(after))
    betting = reader.walk(turns)
    asked = reader.lines.decision(betting, seat).line if turns or seat is not None else None
    # A lock on one seat comes before a lock on any.
    for name, hands in sorted(lock_pairs(locks), key=lambda lock: lock[0].lower().count(ANY)):
        with located(f"The lock on {quote(name)}"):
            reader.lock(name, hands)
    reader.check(asked or ())
    return RoundQuestion(Shape(sizes, reader.lines.added), reader.locks, asked)


def ranking_for(betting: Betting, action: Action, named: str = Usual.RANKING) -> str:
    """The order of hands behind a top x% that takes the action."""
    return openers_ranking(named) if not betting.raises and action != ALL_IN else named


def _turns(after: object) -> Iterator[tuple[str, RangeLike | None]]:
    for text in after if isinstance(after, list | tuple) else [after] * (after is not None):
        if not isinstance(text, str):
            raise InputError(f"The action {quote(text)} must be text, such as 'CO raise 2.5'.")
        yield from split_turns(text)


class _Reader:
    def __init__(self, lines: LineReader, ranking: str, folder: Path) -> None:
        self.lines, self._ranking, self._folder = lines, ranking, folder
        self.locks: dict[Line, Range] = {}

    def walk(self, turns: list[tuple[str, RangeLike | None]]) -> Betting:
        betting = Betting.start(self.lines.table)
        for words, hands in turns:
            betting = self.lines.turn(betting, words)
            if hands is not None:
                with located(f"The range of {quote(words)}"):
                    self._give(betting.line, hands)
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
        return self.lines.decision(self.walk([(words, None) for words in turns]), own)

    def lock(self, name: str, hands: RangeLike) -> None:
        """`name` is a line, or a decision's name with or without an action after it."""
        decision, _, verb = " ".join(name.replace(", ", ",").split()).partition(" ")
        own, colon, facing = decision.partition(":")
        if verb and not (colon and facing):
            *earlier, (last, _) = split_turns(name)
            self.walk([*earlier, (last, hands)])
        elif ANY not in decision.lower():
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
            self._give(self.lines.turn(betting, f"{position} {verb}").line, hands)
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
        ranking = ranking_for(states[-1], line[-1].action, self._ranking)
        self.locks[line] = read_range(hands, ranking, self._folder).without_suits
