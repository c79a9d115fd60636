"""One decision of a solution, as a player meets it: its plays, its ranges and its names.

A node's *plays* run from the fold or check up to the all-in. All that presents a solution reads
nodes, and so serves either solver and any number of actions.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, HAND_COMBOS, Flags, Floats, Integers
from pushfold.notes import Caveat, Note
from pushfold.ranges.formats import hands_text
from pushfold.ranges.range import Range
from pushfold.spot.accuracy import (
    WIDEST,
    error_by_gain,
    error_worth,
    push_fold_error,
    round_error,
    value_step,
)
from pushfold.spot.betting import CHECK, FOLD, Action, Betting, Line
from pushfold.spot.lines import (
    DOES,
    DOING,
    action_word,
    joined,
    line_name,
    line_title,
    sized,
    steps,
)
from pushfold.spot.solution import SPECK, Engine, Solution

_NEGLIGIBLE = 0.005  # bb: plays that are nearer than this are close, even in an exact game
_OWN_RANGE = 0.02  # of its hands. A seat that makes a play less is shown with the pool's range.
_DONE = {"limp": "limped", "raise": "raised", "call": "called", "check": "checked"}


class Play(NamedTuple):
    action: Action
    word: str  # as players say it: a call of the big blind is a `limp`
    to: float | None  # the seat's whole bet, without antes; None for a fold or a check

    @classmethod
    def of(cls, betting: Betting, action: Action) -> "Play":
        bet = None if action in (FOLD, CHECK) else betting.bet_after(action)
        return cls(action, action_word(betting, action), bet)

    @property
    def label(self) -> str:
        """Such as `raise to 2`."""
        return sized(self.word, self.action)

    @property
    def brief(self) -> str:
        """Such as `raise 2`."""
        return self.word + (f" {self.action.amount:.4g}" if self.action.amount else "")

    @property
    def does(self) -> str:
        return sized(DOES.get(self.word, f"{self.word}s"), self.action)

    @property
    def doing(self) -> str:
        return sized(DOING.get(self.word, f"{self.word}ing"), self.action)


class Entry(NamedTuple):
    """How a seat came in before a decision."""

    seat: int
    play: Play
    hands: Floats  # [hand] the range that it stands for
    is_given: bool
    is_assumed: bool = False  # so rare that it was given a plausible range
    is_pool: bool = False

    @property
    def percent(self) -> float:
        return float(100 * self.hands @ HAND_CHANCE)

    def plausible(self, times: float = 0.3) -> Range:
        """The hands that a topped-up range holds so many `times` as often as most of them."""
        counts = np.ceil(self.hands * HAND_COMBOS).astype(int)
        return Range.of_hands(1.0 * (self.hands > times * np.median(np.repeat(self.hands, counts))))


class Node(ABC):
    _TIPS_OVER = 0.0  # a hand's main play has changed only if it is made so much more often

    def __init__(self, solution: Solution, number: int, nodes: "Sequence[Node]") -> None:
        self.solution, self.number, self._nodes = solution, number, nodes
        self.decision, self.spot = solution.decisions[number], solution.spot
        self.seat, self.reach = self.decision.seat, float(solution.reach[number])
        self.worth = float(solution.blind_worth[self.seat])  # of a big blind
        self._order = [*range(1, len(self.decision.actions)), 0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and (self.solution, self.number) == (
            other.solution,
            other.number,
        )

    def __hash__(self) -> int:
        return hash((self.solution, self.number))

    @property
    @abstractmethod
    def plays(self) -> Sequence[Play]: ...

    @property
    @abstractmethod
    def entries(self) -> Sequence[Entry]:
        """In order of play."""

    @property
    @abstractmethod
    def name(self) -> str:
        """For programs."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def caption(self) -> str:
        """For a small grid."""

    @property
    @abstractmethod
    def file_words(self) -> str: ...

    @property
    @abstractmethod
    def error(self) -> float:
        """How far out a gain may be, in big blinds' worth."""

    @property
    @abstractmethod
    def betting(self) -> Betting: ...

    @property
    def choices(self) -> list[str]:
        """The plays as advice."""
        return [play.label for play in self.plays]

    def _by_play(self, by_decision: Floats) -> Floats:
        """[play, ...] from the solution's [decision, action, ...]."""
        return by_decision[self.number, self._order]

    @cached_property
    def strategy(self) -> Floats:
        """[play, hand] for a hand that has come so far."""
        return self._by_play(self.solution.strategy)

    @cached_property
    def values(self) -> Floats:
        """[play, hand] over the fold or check, in the unit of the payoffs."""
        return self._by_play(self.solution.values)

    @cached_property
    def gains(self) -> Floats:
        """The same in big blinds' worth, unless chips are worth nothing to the seat."""
        return self.values / (self.worth or 1)

    @property
    def assumed(self) -> Floats:
        """[play, hand] a pool's range, or the topped-up one of a rare play. Any other has zeros."""
        assumed = self.solution.assumed
        return np.zeros_like(self.strategy) if assumed is None else self._by_play(assumed)

    def entry(self, play: int, is_own: bool = False) -> Entry:
        """How that play looks from a later decision, which may be the seat's own."""
        hands, assumed, is_pool = self.held * self.strategy[play], self.assumed[play], False
        if self.solution.against_pool:
            is_pool = not (is_own and self.shares[play] >= _OWN_RANGE)
            hands = assumed if is_pool else hands
        elif assumed.any():
            return Entry(self.seat, self.plays[play], assumed, bool(self.given[play]), True)
        return Entry(self.seat, self.plays[play], hands, bool(self.given[play]), False, is_pool)

    @property
    def given(self) -> Flags:
        """[play]"""
        return self._by_play(self.solution.given) > 0

    @property
    def is_rough(self) -> bool:
        return self.number in self.solution.rough

    @property
    def has_acted(self) -> bool:
        return any(turn.seat == self.seat for turn in self.decision.line)

    @cached_property
    def held(self) -> Floats:
        """[hand] how often the seat comes here with it."""
        if not self.has_acted:
            return np.ones(169)
        return [entry.hands for entry in self.entries if entry.seat == self.seat][-1]

    @cached_property
    def usual(self) -> Integers:
        """[hand] the play that it makes most. A tie goes to the all-in."""
        most = self.solution.strategy[self.number].argmax(axis=0)
        return np.asarray(np.argsort(self._order)[most])

    @property
    def percents(self) -> Floats:
        """[play] of all hands."""
        return np.asarray(100 * self.strategy @ (self.held * HAND_CHANCE))

    @cached_property
    def shares(self) -> Floats:
        """[play] of the hands that come here."""
        hands = self.held * HAND_CHANCE
        return np.asarray(self.strategy @ hands / max(hands.sum(), 1e-300))

    def range_of(self, play: int) -> Range:
        return Range.of_hands(self.strategy[play] * self.held)

    def mostly(self, play: int) -> Range:
        """The hands that make the play more than any other."""
        return Range.of_hands((self.usual == play) & (self.held > 0))

    def close(self, error: float | None = None) -> Flags:
        """[play, hand] whether it earns about the same as the hand's usual play.

        The command, the books, the viewer and the drill all take that from here.
        """
        apart = abs(self.gains - self.gains[self.usual, np.arange(169)])
        return np.asarray(apart <= (error or max(self.error, _NEGLIGIBLE)) + 1e-9)

    def assumed_note(self, entry: Entry) -> Note:
        """It names a topped-up range: all its hands, and any that are far likelier."""
        hands, likelier = entry.plausible(), entry.plausible(2)
        listed = hands_text(hands) + f"; above all {hands_text(likelier)}" * bool(likelier.combos)
        who = self.decision.positions[entry.seat]
        return Caveat.ASSUMED(who, entry.play.does, hands.percent, listed)

    def in_other(self, other: Solution | None) -> "Node | None":
        """The same decision in another solution of the table, if that has it."""
        if other is None or (number := other.numbers.get(self.decision.line)) is None:
            return None
        return nodes_of(other)[number]

    @property
    def at_equilibrium(self) -> "Node | None":
        """Unless its own range is one of those that were given."""
        adjustment = None if self.given.any() else self.solution.adjustment
        return self.in_other(adjustment.equilibrium) if adjustment else None

    def joins(self, before: "Node") -> Flags:
        """[play, hand] whether it is the hand's usual play here, and was not `before`."""
        moved = (self.usual != before.usual) & (self.held > 0) & (before.held > 0)
        moved &= (self.strategy - before.strategy).max(axis=0) > self._TIPS_OVER
        return np.asarray(moved & (self.usual == np.arange(len(self.plays))[:, None]))


class PushFoldNode(Node):
    """In that game, a call of an all-in is an all-in too, and an open is given."""

    @cached_property
    def plays(self) -> list[Play]:
        (all_in, stay_out), (first, second) = self.decision.actions, self.decision.action_words
        bet = self.spot.table.all_in_bets[self.seat]
        return [Play(stay_out, second, None), Play(all_in, first, bet)]

    @cached_property
    def entries(self) -> list[Entry]:
        line, found = self.decision.line, []
        if opening := self.spot.opening:
            play = Play(
                line[opening.seat].action, "limp" if opening.is_limp else "raise", opening.bet
            )
            is_pool, hands = self.solution.against_pool, np.array(opening.weights)
            found.append(Entry(opening.seat, play, hands, not is_pool, is_pool=is_pool))
        for seat in self.decision.faces:
            if (number := self.solution.numbers.get(line[:seat])) is not None:  # a set drops some
                found.append(self._nodes[number].entry(1))
        return found

    @cached_property
    def betting(self) -> Betting:
        table, line = self.spot.table, self.decision.line
        return Betting.along(table, tuple(t for t in line if not table.is_forced(t.seat)))[-1]

    @property
    def name(self) -> str:
        return self.decision.name

    @property
    def title(self) -> str:
        return self.decision.title

    @property
    def caption(self) -> str:
        return self.decision.caption

    @property
    def file_words(self) -> str:
        return self.decision.file_words

    @property
    def choices(self) -> list[str]:
        return list(self.decision.choices[::-1])

    @cached_property
    def error(self) -> float:
        error = push_fold_error(self.spot, self.decision, self.reach)
        return error and error * float(error_worth(self.spot)[self.seat]) / (self.worth or 1)


class RoundNode(Node):
    _TIPS_OVER = 0.5  # it has many near ties

    @cached_property
    def states(self) -> list[Betting]:
        """As `Betting.along`."""
        line = self.decision.line
        if line and (number := self.solution.numbers.get(line[:-1])) is not None:
            before = self._nodes[number]
            assert isinstance(before, RoundNode)
            return [*before.states, before.betting.after(line[-1].action)]
        return Betting.along(self.spot.table, line)

    @property
    def betting(self) -> Betting:
        return self.states[-1]

    @cached_property
    def plays(self) -> list[Play]:
        return [Play.of(self.betting, self.decision.actions[n]) for n in self._order]

    @cached_property
    def entries(self) -> list[Entry]:
        found = []
        for state, action in steps(self.states):
            node = self._nodes[self.solution.numbers[state.line]]
            play = [each.action for each in node.plays].index(action)
            found.append(node.entry(play, node.seat == self.seat))
        return found

    @property
    def name(self) -> str:
        return line_name(self.states)

    @property
    def title(self) -> str:
        return line_title(self.states)

    @property
    def caption(self) -> str:
        """Such as `BB vs CO's raise`, or `CO raised, vs BB's all-in`."""
        positions, own, faced = self.decision.positions, "", list[str]()
        for seat, play, *_ in self.entries:
            faced.append(f"{positions[seat]}'s {play.word}")
            if seat == self.seat:
                own, faced = f" {_DONE.get(play.word, play.word)},", []
        return self.decision.position + (f"{own} vs {joined(faced)}" if faced else " first in")

    @property
    def file_words(self) -> str:
        return " v ".join(self.name.split(":"))

    @cached_property
    def error(self) -> float:
        """The usual error, or what a hand's play loses here if that is more."""
        usual = round_error(self.betting, self.reach)
        if self.is_rough:  # no play can be told from another
            return max(usual, float(np.ptp(self.gains)))
        values, played = self.values[~self.given], self.strategy[~self.given]
        lost = (values.max(axis=0, initial=-np.inf) - values)[played >= SPECK].max(initial=0)
        widest = WIDEST * usual + value_step(self.spot, self.reach)  # stored values are rounded
        least = error_by_gain(float(self.gains.max()), self.reach)
        return max(float(np.clip(lost / self.worth, usual, widest)), least)


@lru_cache(maxsize=32)
def nodes_of(solution: Solution) -> Sequence[Node]:
    kind, nodes = PushFoldNode if solution.engine is Engine.NASH else RoundNode, list[Node]()
    nodes += (kind(solution, number, nodes) for number in range(len(solution.decisions)))
    return nodes


def first_turns(solution: Solution, start: Line = ()) -> list[Node]:
    """Each seat's turn, if all fold to it after the `start` and any open that is given."""
    if solution.engine is Engine.NASH:
        return [node for node in nodes_of(solution) if not node.decision.faces]
    return [
        node
        for node in nodes_of(solution)
        if node.decision.line[: len(start)] == start
        and all(turn.action == FOLD for turn in node.decision.line[len(start) :])
    ]
