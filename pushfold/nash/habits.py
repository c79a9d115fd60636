"""A pool's habits: ranges that are given rather than solved, and the best play against them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from pushfold.amounts import Amount, read_amount
from pushfold.cards import HAND_CHANCE, Flags, Floats
from pushfold.errors import InputError, located, quote
from pushfold.nash.game import Game
from pushfold.nash.lookup import find_decision
from pushfold.nash.models import value
from pushfold.nash.solver import SearchResult, solve
from pushfold.nash.valuation import Valuation
from pushfold.pricing.ranking import DEFAULT_RANKING, RangeLike, ranking_named, read_range
from pushfold.ranges.formats import readable_text
from pushfold.ranges.range import Range
from pushfold.spot.decisions import Decision, Kind
from pushfold.spot.positions import seat_named, spelled

ANY = "any"  # in a lock, it stands for every seat
_WIDEST_SCALE = 10.0


@dataclass(frozen=True)
class Habits:
    """False if there are none. They hold at any depth, wherever their decisions come up."""

    locks: Mapping[Decision, Range] = field(default_factory=dict)
    call_scale: float | None = None  # for the calls of one all-in that are not locked
    sentences: tuple[str, ...] = ()  # one for each lock as it was given, and one for the scale

    def __bool__(self) -> bool:
        return bool(self.locks) or self.call_scale is not None


@dataclass(frozen=True)
class Response:
    """The best play against habits, beside the equilibrium.

    A seat acts once, so what it makes by changing one range alone is linear in that range's gains.
    `wins` and `risks` are for each hand dealt, and are 0 at the decisions that the habits fix.
    """

    equilibrium: SearchResult
    solution: SearchResult

    @property
    def change(self) -> Floats:
        """[decision, hand] how much more often it takes the first action."""
        change = self.solution.valuation.frequencies - self.equilibrium.valuation.frequencies
        return np.asarray(change * self.solution.free[:, None])

    @property
    def joins(self) -> Flags:
        """[decision, hand] it is now played most of the time, and was not."""
        return (self.change > 0) & self._crosses

    @property
    def leaves(self) -> Flags:
        return (self.change < 0) & self._crosses

    @property
    def wins(self) -> Floats:
        """[decision] what its new range makes over its old one, against the habits."""
        return self._worth_of_change(self.solution.valuation)

    @property
    def risks(self) -> Floats:
        """[decision] what its new range loses, if the others in fact play the equilibrium."""
        return 0.0 - self._worth_of_change(self.equilibrium.valuation)

    @cached_property
    def unadjusted_evs(self) -> Floats:
        """[seat] with the habits played, and the equilibrium everywhere else."""
        old, new = self.equilibrium.valuation, self.solution.valuation
        mixed = np.where(self.solution.free[:, None], old.frequencies, new.frequencies)
        return value(old.game, mixed).expected

    @property
    def _crosses(self) -> Flags:
        old, new = self.equilibrium.valuation, self.solution.valuation
        crosses = (old.frequencies >= 0.5) != (new.frequencies >= 0.5)
        return np.asarray(crosses & (hands_held(old.game) > 0))

    def _worth_of_change(self, valuation: Valuation) -> Floats:
        return np.asarray((valuation.hand_reach * valuation.gains * self.change).sum(axis=1))


def respond(equilibrium: SearchResult, habits: Habits) -> Response:
    """Fix the decisions that the habits cover, and solve the rest again."""
    solved, game = equilibrium.valuation, equilibrium.valuation.game
    shares, gains = HAND_CHANCE * hands_held(game), solved.gains
    fixed = {}
    for n, decision in enumerate(game.decisions):
        if decision in habits.locks:
            fixed[n] = habits.locks[decision].hand_weights
        elif habits.call_scale is not None and decision.kind is Kind.CALL:
            fixed[n] = scaled(solved.frequencies[n], gains[n], shares[n], habits.call_scale)
    return Response(equilibrium, solve(game, fixed, solved.frequencies) if fixed else equilibrium)


def hands_held(game: Game) -> Floats:
    """[decision, hand] the weight of the hand in the seat's range: 1, except for an opener."""
    held = np.ones((len(game.decisions), 169))
    if opening := game.spot.opening:
        held[game.seat_of == opening.seat] = opening.weights
    return held


def scaled(frequencies: Floats, gains: Floats, shares: Floats, scale: float) -> Floats:
    """A range `scale` times as wide: the best gains join it first, and the worst leave it first.

    `shares` is how much of the deck each hand is. The last hand to move may move in part.
    """
    widens = scale > 1
    order = np.argsort(-gains if widens else gains, kind="stable")
    order = order[shares[order] > 0]
    room = (shares * (1 - frequencies if widens else frequencies))[order]
    wanted = abs(scale - 1) * (shares @ frequencies)
    moved = (wanted - (room.cumsum() - room)).clip(0, room) / shares[order]
    result = frequencies.copy()
    result[order] += moved if widens else -moved
    return np.asarray(result.round(9).clip(0, 1))  # so that a hand that moved whole is 0 or 1


def read_habits(
    game: Game,
    locks: object = None,
    call_scale: Amount | None = None,
    ranking: str = DEFAULT_RANKING,
    folder: Path = Path(),
) -> Habits:
    """`locks` is `{"BB:SB": "10%"}`, `"BB:SB=10%"`, or a list of such texts or of pairs."""
    ranking_named(ranking)
    odds: dict[Decision, dict[int, list[tuple[str, Range]]]] = {}  # by how many are `any`
    sentences = []
    for typed, text in lock_pairs(locks):
        with located(f"The lock on {quote(typed)}"):
            name, decisions, wildcards = _covered(game, typed)
            hands = read_range(text, ranking, folder).without_suits
        listed = readable_text(hands).replace(",", ", ").replace("random", "any two cards")
        sentences.append(f"{name} is locked to {hands.describe()}: {listed}.")
        for decision in decisions:
            odds.setdefault(decision, {}).setdefault(wildcards, []).append((name, hands))
    locked = {}
    for decision, by_wildcards in odds.items():
        (name, locked[decision]), *rivals = by_wildcards[min(by_wildcards)]
        if rivals:
            own = f", or give {decision.name} a lock of its own" if min(by_wildcards) else ""
            raise InputError(
                f"{decision.name} is locked twice, by {quote(name)} and {quote(rivals[0][0])}. "
                f"Keep one of the locks{own}."
            )
    if call_scale is None:
        return Habits(locked, None, tuple(sentences))
    scale, other = _read_scale(call_scale), "other " * any(d.kind is Kind.CALL for d in locked)
    wide = f"Every {other}call against one all-in is {scale:g} times as wide as at the equilibrium."
    return Habits(locked, scale, (*sentences, wide))


def _read_scale(typed: Amount) -> float:
    scale = read_amount(typed, "call scale", zero=True, percent=True)
    if scale > _WIDEST_SCALE:
        raise InputError(
            f"The call scale {quote(typed)} is over {_WIDEST_SCALE:g}. It multiplies each call's "
            "width: write 0.7 or 70% for a tighter pool, and 1.3 for a looser one."
        )
    return scale


def lock_pairs(locks: Any) -> Iterator[tuple[str, RangeLike]]:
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


def _covered(game: Game, name: str) -> tuple[str, list[Decision], int]:
    """A lock's name in our spelling, the decisions that it covers, and its count of `any`."""
    positions, opening = game.table.positions, game.spot.opening
    own, _, facing = name.partition(":")
    seat, *faced = seats = [
        None if word.strip().lower() == ANY else seat_named(positions, word)
        for word in [own, *filter(str.strip, facing.split(","))]
    ]
    for named in seats:
        if opening and named is not None and named < opening.seat:
            raise InputError(
                f"{positions[named]} has folded, since {positions[opening.seat]} is the first in. "
                f"The seats still in are {', '.join(positions[opening.seat :])}."
            )
    if None not in seats:
        found = game.decisions[find_decision(game, name)]
        return spelled(found.name), [found], 0
    covered = [
        decision
        for decision in game.decisions
        if seat in (None, decision.seat)
        and len(decision.faces) == len(faced)
        and set(faced) <= {None, *decision.faces}
    ]
    if not covered:
        raise InputError("No decision at this table fits it. A seat faces only those before it.")
    own, *others = (ANY if named is None else positions[named] for named in seats)
    return f"{own}:{','.join(others)}".rstrip(":"), covered, seats.count(None)
