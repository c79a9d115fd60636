"""The likeliest pool, given what was seen, and how far to trust it.

How often each split is made is a logistic regression on the counts. Which hands make it is fitted
to the cards that were shown, given the action that they took. Both are shrunk towards a prior: a
sound player's, or for one opponent, the pool's.

The *trust* in each habit is the James-Stein estimate of how much of its distance from the
equilibrium is real, and not luck. A seat then plays its best against that mixture, much as in
Johanson and Bowling, "Data biased robust counter strategies", 2009.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pushfold.cards import COMBO_BITS, FIRST_COMBO, HAND_CHANCE, Flags, Floats, Integers
from pushfold.pool.equilibrium import equilibrium_shares
from pushfold.pool.model import (
    TRAITS,
    USUAL,
    Habit,
    Pool,
    by_way,
    fixed_traits,
    is_open,
    sigmoid,
    split_chances,
    split_shares,
)
from pushfold.pool.turns import TERMS, Facing, Way, logit
from pushfold.study.pools.observing import Observed

# [way, split] 1 if the way takes the split's first side, -1 if the other, and 0 if it is not met.
_SIDES = np.array([(-1, 0, 0), (1, -1, -1), (1, -1, 1), (1, 1, 0)])
# The prior's standard deviations: of a share's log odds, of a term's weight, and of a trait's.
_OF_A_POOL, _OF_A_PLAYER = (3.0, 0.7, 0.7), (0.7, 0.2, 0.3)
_HEADS_UP = 0.25  # times a term's: that is much like blind against blind, and is seldom seen
# Of the weights for playing at all. Most hands have much the same ante, so stack and price go
# together, and a free fit can have a pool play less for a better price.
_BOUNDS = {"equilibrium": (0.15, np.inf), "prizes": (0, np.inf), "price": (-np.inf, 0)}
_LOWEST, _HIGHEST = np.transpose(
    [_BOUNDS.get(term, (-np.inf, np.inf)) for term in ("", *TERMS, "")]
)
_MOST_CARDS = 2500  # for one facing. More would add time, and next to nothing else.
_STEPS, _SETTLED = 30, 0.05  # at most, and the gain in log likelihood that ends them
_MODEL_ERROR = 0.004  # of log likelihood a decision, that our equilibrium's roughness accounts for
_WEIGHTS_THAT_MOVE = 6  # about, in each regression: luck alone gains half as much log likelihood
# The weights that the equilibrium's calls come to, heads-up and at six seats. There it meets more
# suited connectors than are in our rough ranges.
_SOUND = ({"strength": 10.0}, {"strength": 10.0, "suited": 1.5, "broadways": 1.9})
# A stronger hand stays for a showdown more often: the slope of the log of that, by its strength
# against any two. In 2,615 flops of one player's, it went from 1 time in 4 to more than 1 in 2.
_STAYS, _STAYS_BETWEEN = 0.33, (0, 2.7)
_FEW = 20  # decisions, at which the trust is halved
_SLIPS = 0.02  # of the equilibrium, when it is set against the counts


class _Estimate(NamedTuple):
    values: Floats
    covariance: Floats

    def drawn(self, random: np.random.Generator) -> Floats:
        return random.multivariate_normal(self.values, self.covariance, method="cholesky")


@dataclass(frozen=True)
class Fit:
    pool: Pool
    estimates: dict[Facing, tuple[list[_Estimate], _Estimate]]  # how often by split, and the hands

    def draws(self, count: int) -> Iterator[Pool]:
        """Pools that the same hands could as well have come from."""
        random = np.random.default_rng(0)
        for _ in range(count):
            habits = list(self.pool.habits)
            for facing, (often, hands) in self.estimates.items():
                drawn = _with_often(habits[facing], [each.drawn(random) for each in often])
                habits[facing] = _with_hands(drawn, hands.drawn(random))
            yield replace(self.pool, habits=tuple(habits))


def fit(seen: Observed, counted: Flags, among: Pool | None = None) -> Fit:
    """From the turns that are `counted`. One player is fitted `among` a pool."""
    pool = among or Pool(tuple(replace(each, trust=0.0) for each in USUAL), "")
    deviations, estimates = _OF_A_PLAYER if among else _OF_A_POOL, {}
    for facing in Facing:  # in this order, since a later turn's hands depend on the first's
        if len(rows := np.flatnonzero(counted & (seen.turns.facing == facing))):
            prior = pool.habits[facing]
            often = [_how_often(seen, rows, prior, split, deviations) for split in range(3)]
            habit = _with_often(prior, [each.values for each in often])
            cards = _Cards(seen, rows, pool)
            hands = cards.fitted(habit, deviations[2])
            habit = _with_hands(habit, hands.values)
            trust = _trust(seen, rows, habit, cards)
            habit = replace(habit, trust=1 - (1 - trust) * (1 - prior.trust), decisions=len(rows))
            habits = (*pool.habits[:facing], habit, *pool.habits[facing + 1 :])
            pool, estimates[facing] = replace(pool, habits=habits), (often, hands)
    return Fit(pool, estimates)


def clustering(seen: Observed, rows: Integers, surprises: Floats) -> tuple[float, int]:
    """How many times as far a sum of `surprises` varies as if the turns were unrelated.

    A player's turns are alike, and so are a tournament's. Second is how many of those there are.
    """
    most, count = 1.0, len(rows)
    for groups in (seen.players[rows], seen.tournaments[rows]):
        sums = np.bincount(np.unique(groups, return_inverse=True)[1], surprises)
        if len(sums) > 2:
            times = (
                float(sums @ sums / (surprises @ surprises + 1e-9)) * len(sums) / (len(sums) - 1)
            )
            if times > most:
                most, count = float(times), len(sums)
    return most, count


def _with_often(habit: Habit, often: list[Floats]) -> Habit:
    return replace(habit, often=tuple(tuple(own[: 1 + len(TERMS)].tolist()) for own in often))


def _with_hands(habit: Habit, values: Floats) -> Habit:
    hands = tuple(map(tuple, values[:-1].reshape(3, -1).tolist()))
    return replace(habit, hands=hands, slips=float(sigmoid(values[-1])))


def _how_often(
    seen: Observed, rows: Integers, prior: Habit, split: int, deviations: tuple[float, ...]
) -> _Estimate:
    """By Newton's method. A last term takes up what bounties of unknown size add."""
    sides = _SIDES[seen.ways[rows], split] * is_open(seen.turns.allowed[rows])[:, split]
    rows, made = rows[sides != 0], sides[sides != 0] > 0
    terms = np.column_stack((np.ones(len(rows)), seen.turns.terms[rows], seen.hunts[rows]))
    weights = start = np.array([*prior.often[split], 0.0])
    spreads = np.repeat(deviations[:2], (1, len(start) - 1))
    spreads[1 + TERMS.index("heads-up")] *= _HEADS_UP
    precision = np.diag(spreads**-2.0)
    lowest, highest = (_LOWEST, _HIGHEST) if split == 0 else (-np.inf, np.inf)
    for _ in range(_STEPS):
        chances = sigmoid(terms @ weights)
        information = (terms.T * (chances * (1 - chances))) @ terms
        slope = terms.T @ (made - chances) - precision @ (weights - start)
        is_held = np.where(slope < 0, weights <= lowest, weights >= highest)
        step = np.linalg.solve(information + precision + np.diag(1e12 * is_held), slope)
        weights = (weights + step / max(abs(step).max(), 1)).clip(lowest, highest)
        if abs(step).max() < 1e-4:
            break
    times, _ = clustering(seen, rows, made - chances)
    return _Estimate(weights, np.linalg.inv(information / times + precision))


class _Cards:
    """The turns of one facing whose cards count."""

    def __init__(self, seen: Observed, rows: Integers, pool: Pool) -> None:
        rows = np.random.default_rng(0).permutation(rows[seen.hands[rows] >= 0])
        rows = rows[np.argsort(seen.ways[rows] == Way.OUT, kind="stable")][:_MOST_CARDS]
        self._turns, self._count = seen.turns.some(rows), len(rows)
        self._ways, self._at = seen.ways[rows], (np.arange(len(rows)), seen.hands[rows])
        self._held, self._strengths = pool.held(self._turns)[: len(rows)], self._turns.strengths
        is_live = (COMBO_BITS & seen.gone[rows, None]) == 0
        live = np.add.reduceat(is_live, FIRST_COMBO, axis=1, dtype=float) + 1e-3
        stays = np.exp(_STAYS * fixed_traits()[0].clip(*_STAYS_BETWEEN))
        self._prior = live * self._held / HAND_CHANCE * stays ** seen.had_a_say[rows, None]

    def fitted(self, habit: Habit, deviation: float) -> _Estimate:
        """By scoring, with the outer products of the scores for the information."""
        values = start = np.array([*np.ravel(habit.hands), logit(np.array(habit.slips + 1e-4))])
        likelihood, scores = self._scored(habit)
        for _ in range(_STEPS):
            # The sharper a range, the more weight it takes to move a hand across its edge.
            spreads = np.full(len(start), deviation)
            spreads[: len(TRAITS)] *= (
                max(values[0], 3) / 3 * np.array([2, 2, *[0.7] * (len(TRAITS) - 2)])
            )
            precision = 1 / np.append(spreads[:-1], 2 * deviation) ** 2
            information = scores.T @ scores + np.diag(precision)
            step = np.linalg.solve(information, scores.sum(axis=0) - precision * (values - start))
            now = likelihood - precision @ (values - start) ** 2 / 2
            for share in (1, 0.3, 0.1):
                tried = (values + share * step).clip(-60, 60)
                found = self._scored(_with_hands(habit, tried))
                if (gain := found[0] - precision @ (tried - start) ** 2 / 2 - now) > 0:
                    values, (likelihood, scores) = tried, found
                    break
            if gain < _SETTLED:
                break
        return _Estimate(values, np.linalg.inv(information))

    def evidence(self, habit: Habit) -> float:
        """The log likelihood of the calls' cards, over that by the equilibrium."""
        weights = (tuple(own.get(trait, 0.0) for trait in TRAITS) for own in _SOUND)
        sound = (replace(habit, hands=(own,) * 3, slips=_SLIPS / 4) for own in weights)
        return self._scored(habit)[0] - max(self._scored(each)[0] for each in sound)

    def _scored(self, habit: Habit) -> tuple[float, Floats]:
        """The log likelihood, and [turn, weight] its slopes."""
        count, turns, strengths = self._count, self._turns, self._strengths[: self._count]
        shares = split_shares(habit, turns.terms[:count], turns.allowed[:count])
        chances = split_chances(habit, shares, strengths, self._held).clip(1e-9, 1 - 1e-9)
        sides = _SIDES[self._ways][..., None]
        taken = np.where(sides > 0, chances, np.where(sides < 0, 1 - chances, 1))
        given = self._prior * taken.prod(axis=1)
        given /= given.sum(axis=1, keepdims=True)
        surprise = -given  # the hand that was shown, less those that might have been
        surprise[self._at] += 1

        def by_trait(weights: Floats) -> Floats:
            fixed, strength = weights @ fixed_traits().T, np.einsum("th,th->t", weights, strengths)
            return np.column_stack((strength, fixed[:, 0] - strength, fixed[:, 1:]))

        chosen = (chances[:, 0] - habit.slips * shares[:, :1]) / (1 - habit.slips)
        held, scores, effects = self._held, [], surprise[:, None] * sides / taken
        for split in range(3):
            own = chances[:, split] if split else chosen.clip(0, 1)
            slopes = own * (1 - own) * (1 if split else 1 - habit.slips)
            # The share is fixed, so a trait counts only beside that of the hands at the edge.
            edge, moved = held * slopes + 1e-300, effects[:, split] * slopes
            usual = by_trait(edge / edge.sum(axis=1, keepdims=True))
            score = by_trait(moved) - usual * moved.sum(axis=1, keepdims=True)
            scores.append(score * is_open(turns.allowed[:count])[:, split, None])
            held = held * (1 - own if split else chances[:, 0])
        slips = (effects[:, 0] * (shares[:, :1] - chosen)).sum(axis=1) * habit.slips
        return float(np.log(given[self._at]).sum()), np.column_stack((*scores, slips))


def _trust(seen: Observed, rows: Integers, habit: Habit, cards: _Cards) -> float:
    turns, at = seen.turns.some(rows), (np.arange(len(rows)), seen.ways[rows])
    allowed, sound = turns.allowed[: len(rows)], equilibrium_shares(turns)[: len(rows)]
    sound += _SLIPS * (allowed / allowed.sum(axis=1, keepdims=True) - sound)
    fitted = by_way(split_shares(habit, turns.terms[: len(rows)], allowed))
    evidence = np.log((fitted[at] + 1e-9) / (sound[at] + 1e-9)).sum() - _MODEL_ERROR * len(rows)
    stays_out = (seen.ways[rows] == Way.OUT) - fitted[:, Way.OUT]
    evidence /= clustering(seen, rows, stays_out)[0]
    splits = int(is_open(allowed).any(axis=0).sum())
    luck = _WEIGHTS_THAT_MOVE * splits
    if splits == 1:
        evidence, luck = evidence + max(cards.evidence(habit), 0), 2 * luck
    return float((1 - luck / max(2 * evidence, luck)) * len(rows) / (len(rows) + _FEW))
