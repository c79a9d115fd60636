"""The opponents' habits: a pool's, or the ranges that are given for decisions that are named."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from pushfold.amounts import Amount, read_amount
from pushfold.cards import Floats
from pushfold.errors import InputError, located, quote
from pushfold.nash.game import Game
from pushfold.pool.model import Pool
from pushfold.pricing.ranking import DEFAULT_RANKING, ranking_named, read_range
from pushfold.ranges.formats import hands_text
from pushfold.ranges.range import Range
from pushfold.spot.decisions import Decision, Kind
from pushfold.spot.positions import seat_named, spelled
from pushfold.spot.typed_lines import ANY, lock_pairs, read_steps, split_lock

_WIDEST_SCALE = 10.0


@dataclass(frozen=True)
class Habits:
    """False if there are none. They hold at any depth, wherever their decisions come up."""

    locks: Mapping[Decision, Range] = field(default_factory=dict)
    call_scale: float | None = None  # for the calls of one all-in that are not locked
    sentences: tuple[str, ...] = ()  # one for each lock as it was given, and one for the scale
    pool: Pool | None = None  # in place of those

    @classmethod
    def of(cls, pool: Pool) -> "Habits":
        return cls(sentences=(pool.description,), pool=pool)

    def __bool__(self) -> bool:
        return bool(self.locks or self.pool) or self.call_scale is not None

    @property
    def key(self) -> object:
        """All that a solve against them depends on."""
        locks = [(each.line, hands.hand_weights.tolist()) for each, hands in self.locks.items()]
        return locks, self.call_scale, self.pool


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
    call_scale: float | None = None,
    ranking: str = DEFAULT_RANKING,
    folder: Path = Path(),
) -> Habits:
    """`locks` is `{"BB:SB": "10%"}`, `"BB:SB=10%"`, or a list of such texts or of pairs."""
    ranking_named(ranking)
    odds: dict[Decision, dict[int, list[tuple[str, Range]]]] = {}  # by how many are `any`
    sentences = []
    for typed, text in lock_pairs(locks):
        with located(f"The lock on {quote(typed)}"):
            name, decisions, wildcards = _covered(game, _as_decision(game, typed))
            hands = read_range(text, ranking, folder).without_suits
        sentences.append(f"{name} is locked to {hands.describe()}: {hands_text(hands)}.")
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
    wide = scale_sentence(call_scale, others=any(d.kind is Kind.CALL for d in locked))
    return Habits(locked, call_scale, (*sentences, wide))


def scale_sentence(scale: float, others: bool) -> str:
    calls = f"Every {'other ' * others}call against one all-in"
    return f"{calls} is {scale:g} times as wide as at the equilibrium."


def read_scale(typed: Amount | None) -> float | None:
    if typed is None:
        return None
    scale = read_amount(typed, "call scale", zero=True, percent=True)
    if scale > _WIDEST_SCALE:
        raise InputError(
            f"The call scale {quote(typed)} is over {_WIDEST_SCALE:g}. It multiplies each call's "
            "width: write 0.7 or 70% for a tighter pool, and 1.3 for a looser one."
        )
    return scale


def _as_decision(game: Game, name: str) -> str:
    """From a line too, as `preflop` takes locks: `SB all-in, BB call`."""
    positions, opening, parts = game.table.positions, game.spot.opening, split_lock(name)
    if parts and not parts[1]:
        return name
    steps = read_steps(positions, f"{positions[0]} {parts[1]}" if parts else name)
    steps = [step for step in steps if step.verb != "fold" or step is steps[-1]]
    if opening and len(steps) > 1 and steps[0].seat == opening.seat:
        del steps[0]
    # First in, a call would be a limp.
    is_limp = not parts and steps[0].verb == "call"
    if is_limp or any(step.verb not in ("all-in", "call") for step in steps):
        raise InputError(
            "nash has only all-ins and their calls to lock. For the rest, use preflop."
        )
    *faced, own = (positions[step.seat] for step in steps)
    return parts[0] if parts else f"{own}:{','.join(faced)}"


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


def find_decision(game: Game, name: str) -> int:
    """The decision with a name such as `SB`, `BB:SB` or `BB:BTN,SB`."""
    table, opening = game.table, game.spot.opening
    own, _, facing = name.partition(":")
    seat = seat_named(table.positions, own)
    named = {seat_named(table.positions, other) for other in facing.split(",") if other.strip()}
    # Seats that posting put all-in are so on every path, and may go unnamed.
    others = tuple(sorted(other for other in named if not table.is_forced(other)))
    own_decisions = [n for n, decision in enumerate(game.decisions) if decision.seat == seat]
    for number in own_decisions:
        if game.decisions[number].faces == others:
            return number
    if len(own_decisions) == 1 and not facing:  # heads-up, BB can only mean BB:SB
        return own_decisions[0]
    position = table.positions[seat]
    turn = {other: n for n, other in enumerate(game.turns)}
    if folded := [other for other in (*others, seat) if other not in turn]:
        reason = f"{table.positions[folded[0]]} has folded before the opener"
    elif opening and opening.seat in others:
        reason = f"{table.positions[opening.seat]} has only opened, so leave it out"
    elif any(turn[other] >= turn[seat] for other in others):
        reason = f"{position} can face only seats that act before it"
    elif table.is_forced(seat):
        reason = f"posting puts {position} all-in"
    elif opening and seat == opening.seat and not others:
        reason = f"{position} has opened, and decides again only when it faces an all-in (--facing)"
    else:
        reason = f"{position} has nothing to call"
    choices = "; ".join(game.names[decision] for decision in own_decisions[:8])
    advice = f" Name the seat and who is all-in before it: {choices}." if choices else ""
    raise InputError(f"There is no decision {quote(name)}: {reason}.{advice}")
