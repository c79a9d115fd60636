"""A pool, and the strategy that it gives.

A turn is three choices of two, called *splits*: whether to play, whether to do so all-in, and if
not, whether to raise or to call. For each, one set of weights says how often, and another says with
which hands:

    share     = sigmoid(often . (1, the turn's terms))
    P(a hand) = sigmoid(u + hands . the hand's traits),  with u such that those add up to the share

So the counts of actions are enough to learn the first, and the second needs only the cards that
were shown. A few hands are also played whatever they are: the *slips*.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from pushfold.cards import HAND_CHANCE, HANDS, Flags, Floats
from pushfold.notes import Caveat, sentences
from pushfold.pool import rough
from pushfold.pool.turns import TERMS, Facing, Turns, Way, logit
from pushfold.pricing.ranking import read_range
from pushfold.spot.lines import joined

SPLITS = ("plays", "moves-in", "raises")
_KINDS = {
    "aces": "A2+",
    "pairs": "22+",
    "suited": ",".join(hand for hand in HANDS if hand.endswith("s")),
    "broadways": "KT+,QT+,JT",
    "connectors": "JTs-54s,J9s-64s",
    "premiums": "QQ+,AK",
}
# Strength is against the range that the hand would meet. High cards do better against any two.
TRAITS = ("strength", "high-cards", *_KINDS)
THIN = 0.5  # a trust under this is said

_WHERE = (
    *("first in", "against a limp", "against a raise", "against an all-in"),
    *("when raised after coming in", "when shoved on after coming in"),
)
Weights = tuple[tuple[float, ...], ...]  # by split


@dataclass(frozen=True)
class Habit:
    """How a pool plays when it faces one kind of action."""

    often: Weights
    hands: Weights
    slips: float
    trust: float = 1.0  # the rest of the time, it is taken to play the equilibrium
    decisions: int = 0  # that it was learnt from

    @property
    def usual_shares(self) -> Floats:
        """[way] at a turn whose terms are all 0."""
        return by_way(sigmoid(np.array([own[0] for own in self.often])))


@dataclass(frozen=True)
class Pool:
    habits: tuple[Habit, ...]  # by `Facing`
    name: str
    hands: int = 0  # that it was learnt from
    about: str = ""
    given_trust: float | None = None  # in place of its own
    source: str = field(default="", repr=False, compare=False)  # what `--pool` would be given

    def with_trust(self, trust: float) -> "Pool":
        """Wherever it says anything."""
        habits = tuple(
            replace(each, trust=trust) if each.trust or each.decisions else each
            for each in self.habits
        )
        return replace(self, habits=habits, given_trust=trust)

    @property
    def description(self) -> str:
        learnt = f", learnt from {self.hands:,} hand{'s' * (self.hands > 1)}" * bool(self.hands)
        return sentences(Caveat.POOL(self.name, learnt), self.about, self.doubts)

    @property
    def doubts(self) -> str:
        """Where it is taken to play nearly the equilibrium, if anywhere."""
        if self.given_trust is not None:
            return str(Caveat.GIVEN_TRUST(self.given_trust))
        thin = [words for words, each in zip(_WHERE, self.habits, strict=True) if each.trust < THIN]
        if not thin:
            return ""
        where = f" {joined(thin)}" * (len(thin) < len(_WHERE))
        return str(Caveat.THIN_POOL(where) if self.hands else Caveat.SILENT_POOL(where))

    @property
    def label(self) -> str:
        """A few words for a title."""
        trust = "" if self.given_trust is None else f" at {self.given_trust:.0%}"
        return self.name + " pool" * (not re.search("(?i)pool|opponent", self.name)) + trust

    def trusts(self, turns: Turns) -> Floats:
        return np.array([each.trust for each in self.habits])[turns.facing]

    def shares(self, turns: Turns) -> Floats:
        """[turn, way] of the hands that come there, as fitted."""
        found = np.zeros((len(turns), len(Way)))
        for facing, habit in zip(Facing, self.habits, strict=True):
            some = turns.facing == facing
            found[some] = by_way(split_shares(habit, turns.terms[some], turns.allowed[some]))
        return found

    def strategy(self, turns: Turns) -> Floats:
        """[turn, way, hand] as fitted, for a hand that has come so far."""
        return self._played(turns)[0]

    def held(self, turns: Turns) -> Floats:
        """[turn, hand] the chance of being dealt it, and of coming there."""
        return self._played(turns)[1]

    def _played(self, turns: Turns) -> tuple[Floats, Floats]:
        found, strengths = np.zeros((len(turns), len(Way), 169)), turns.strengths
        held, to_do = np.tile(HAND_CHANCE, (len(turns), 1)), turns.earlier < 0
        while to_do.any():
            for facing, habit in zip(Facing, self.habits, strict=True):
                if (some := to_do & (turns.facing == facing)).any():
                    shares = split_shares(habit, turns.terms[some], turns.allowed[some])
                    chances = split_chances(habit, shares, strengths[some], held[some])
                    found[some] = by_way(chances.swapaxes(1, 2)).swapaxes(1, 2)
            to_do = (turns.earlier >= 0) & to_do[turns.earlier]
            earlier = turns.earlier[to_do]
            held[to_do] = held[earlier] * (found[earlier, turns.came_by[to_do]] + 1e-12)
        return found, held


def top_hands(turns: Turns) -> Floats:
    """[turn, hand] the rough equilibrium's range."""
    ahead = sigmoid(-rough.DEVIATE * turns.strengths) - HAND_CHANCE / 2
    return np.asarray(((turns.widths[:, None] - ahead) / HAND_CHANCE).clip(0, 1))


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))


def by_way(splits: Floats) -> Floats:
    """[..., way] from [..., split]."""
    plays, moves_in, raises = np.moveaxis(splits, -1, 0)
    rest = plays * (1 - moves_in)
    return np.stack((1 - plays, rest * (1 - raises), rest * raises, plays * moves_in), axis=-1)


def is_open(allowed: Flags) -> Flags:
    """[turn, split] whether it is a choice."""
    _, calls, raises, all_in = allowed.T
    return np.column_stack((np.ones_like(calls), all_in & (calls | raises), calls & raises))


def split_shares(habit: Habit, terms: Floats, allowed: Flags) -> Floats:
    """[turn, split]"""
    often = np.array(habit.often)
    forced = allowed[:, [Way.OUT, Way.ALL_IN, Way.RAISE]]
    return np.where(is_open(allowed), sigmoid(often[:, 0] + terms @ often[:, 1:].T), forced)


def split_chances(habit: Habit, shares: Floats, strengths: Floats, held: Floats) -> Floats:
    """[turn, split, hand]. `held` is [turn, hand] the chance of coming there with it."""
    chances = np.repeat(shares[..., None], 169, axis=2)
    for split, (by_strength, by_high_cards, *by_kind) in enumerate(habit.hands):
        if (some := (shares[:, split] > 0) & (shares[:, split] < 1)).any():
            logits = (by_strength - by_high_cards) * strengths[some]
            logits += np.array([by_high_cards, *by_kind]) @ fixed_traits()
            chances[some, split] = _adding_up(logits, held[some], shares[some, split])
        if not split:
            chances[:, 0] += habit.slips * (shares[:, :1] - chances[:, 0])
        held = held * (1 - chances[:, split] if split else chances[:, 0]) + 1e-300
    return chances


@cache
def fixed_traits() -> Floats:
    """[trait after the first, hand]. High cards are the first of these, less the strength."""
    kinds = (read_range(hands).hand_weights for hands in _KINDS.values())
    return np.array([rough.strengths()[-1], *kinds])


def _adding_up(logits: Floats, held: Floats, shares: Floats) -> Floats:
    """By Newton's method on the log odds of the share, which are nearly linear in the shift."""
    held, wanted = held / held.sum(axis=1, keepdims=True), logit(shares)
    low, high = wanted - logits.max(axis=1), wanted - logits.min(axis=1)
    odds_against, shift = np.exp(-logits.clip(-300, 300)), wanted - (held * logits).sum(axis=1)
    for _ in range(40):
        chances = 1 / (1 + odds_against * np.exp(-shift.clip(-300, 300))[:, None])
        made = (weights := held * chances).sum(axis=1).clip(1e-300, 1 - 1e-15)
        if abs(over := logit(made) - wanted).max() < 1e-3:
            break
        low, high = np.where(over < 0, shift, low), np.where(over < 0, high, shift)
        slopes = (made - np.einsum("th,th->t", weights, chances)) / (made * (1 - made))
        shift = shift - over / np.maximum(slopes, 1e-9)
        shift = np.where((low <= shift) & (shift <= high), shift, (low + high) / 2)
    return np.asarray(chances)


def habit_of(
    shares: Sequence[float], often: Sequence[Floats], hands: Sequence[Floats], slips: float
) -> Habit:
    """`shares` are the usual ones of each way in, and `often` has only the terms' weights."""
    calls, raises, all_in = np.maximum(shares, 1e-7)
    plays = calls + raises + all_in
    starts = logit(np.array([min(plays, 1 - 1e-7), all_in / plays, raises / (calls + raises)]))
    rows = np.column_stack((starts, often)), np.array(hands, float)
    often_rows, hands_rows = (tuple(map(tuple, each.tolist())) for each in rows)
    return Habit(often_rows, hands_rows, slips)


def _usual(shares: Sequence[float], *often: dict[str, float]) -> Habit:
    hands = (
        {"strength": 4.0},
        {"strength": 0.3, "aces": 0.5, "pairs": 0.5, "premiums": -0.7},
        {"strength": 1.2},
    )
    often[0]["prizes"] = often[0]["equilibrium"]
    by_term = [np.array([own.get(term, 0.0) for term in TERMS]) for own in (*often, {}, {})[:3]]
    by_trait = [np.array([own.get(trait, 0.0) for trait in TRAITS]) for own in hands]
    return habit_of(shares, by_term, by_trait, 0.02)


# What a fit starts from, and what a file need not say: about a sound player's.
USUAL = (
    _usual(
        (0.01, 0.05, 0.24),
        {"equilibrium": 1, "stack": 0.3, "small-blind": 0.4},
        {"stack": -3, "small-blind": -1, "heads-up": -1},
        {"stack": 1, "small-blind": -2.5},
    ),
    _usual(
        (0.06, 0.04, 0.14),
        {"equilibrium": 0.5, "stack": 0.3, "small-blind": 1.2, "big-blind": 0.3},
        {"stack": -2, "small-blind": -1},
        {"stack": 1, "small-blind": -1.5},
    ),
    _usual(
        (0.015, 0.005, 0.1),
        {"equilibrium": 0.7, "stack": 0.3, "price": -1.5, "small-blind": 0.2, "big-blind": 0.9},
        {"stack": -1.5, "price": 1.5, "big-blind": -1.5},
        {"stack": 1, "big-blind": -2},
    ),
    _usual((0.2, 0, 0), {"equilibrium": 1}),
    _usual((0.3, 0.02, 0.15), {"equilibrium": 0.3, "price": -1}, {"stack": -1.5, "price": 1}),
    _usual((0.55, 0, 0), {"equilibrium": 0.8}),
)
