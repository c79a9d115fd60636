"""One step of Newton's method for a complementarity problem (Josephy, 1979).

At an equilibrium each hand's frequency x and gain g(x) are complementary: x = 1 where g > 0, x = 0
where g < 0, and x is anything where g = 0. A step replaces g by its tangent at the present x0,

    g(x0) + J (x - x0)

with J the Jacobian, and solves that linear problem exactly by `pivoting`.
Heads-up g is linear, so one step ends it. Only the hands in doubt take part: the rest keep their
action, and join a later step if it turns out wrong.

Far from the answer, or where steps go round in a cycle, a step is damped: J becomes J - d I, which
charges a hand for moving. That is the proximal point method (Rockafellar, 1976).
"""

from collections.abc import Sequence

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.equity.kernels import run_all
from pushfold.nash.pivoting import linear_equilibrium
from pushfold.nash.valuation import Model, Valuation, mistakes

MOST_IN_DOUBT = 2400
_MOST_TOGETHER = 200  # pivoting takes time as the cube of this
_TRIES = 8
_BLOCKED = 1e-2


def unsettled(valuation: Valuation) -> Flags:
    """[decision, hand] the hands that are mixed, or take the worse action."""
    frequencies = valuation.frequencies
    return np.asarray((mistakes(valuation) > 0) | ((frequencies > 0) & (frequencies < 1)))


def newton_step(
    model: Model, past: Sequence[Valuation], free: Flags, random: np.random.Generator
) -> Floats:
    """New frequencies, from the last of `past`: the rounds since the search last made progress.

    A stall is most often a cycle. So all its hands are kept in view, and if it lasts, steps are
    damped by a random amount.
    """
    valuation, stalled = past[-1], len(past) - 1
    doubted = np.any([unsettled(earlier) for earlier in past], axis=0)
    damping = max(0.0, random.uniform(-1, 1)) if stalled > 2 else 0.0
    # Some hands can hardly be held at a decision: an ace, after two seats that play only AA. Their
    # jacobian are useless, so they just take the better action.
    game = valuation.game
    likelihood = valuation.hand_reach / game.dealt[game.seat_of]
    unlikely = likelihood < _BLOCKED * likelihood.max(axis=1, keepdims=True)
    blocked = free[:, None] & (unlikely | (game.priors[game.seat_of] < 1e-9))
    chosen = _choose(valuation, free, doubted & ~blocked, blocked)
    frequencies = np.where(blocked, valuation.gains > 0, valuation.frequencies)
    costs = mistakes(valuation)
    groups = [group for group in _groups(valuation, chosen) if costs[group].any()]

    def move(task: tuple[Flags, np.random.Generator]) -> None:
        group, own_random = task
        linear = (frequencies[group], valuation.gains[group], model.jacobian(valuation, group))
        frequencies[group] = _damped_equilibrium(*linear, costs[group].max(), damping, own_random)

    if len(groups) == 1:
        move((groups[0], random))
    else:
        run_all(move, list(zip(groups, random.spawn(len(groups)), strict=True)))
    return frequencies


def _damped_equilibrium(
    frequencies: Floats,
    gains: Floats,
    jacobian: Floats,
    worst_mistake: float,
    damping: float,
    random: np.random.Generator,
) -> Floats:
    """Damping also straightens a path that pivoting has lost."""
    for _ in range(_TRIES):
        # Unequal bonuses keep two hands from turning at the same moment.
        bonus = 1 + random.random(len(gains)) / 10
        charge = damping * worst_mistake * np.eye(len(gains))
        found = linear_equilibrium(frequencies, gains, jacobian - charge, bonus)
        if found is not None:
            return found
        damping = max(4 * damping, 0.5)
    return frequencies


def _choose(valuation: Valuation, free: Flags, doubted: Flags, blocked: Flags) -> Flags:
    """At each free decision: the doubted hands, and those nearest to indifference."""
    distance = np.where(blocked, np.inf, abs(valuation.gains))
    place = np.where(doubted, -1 - distance, distance).argsort(axis=1).argsort(axis=1)
    # Rare decisions are many, and bear little on the others.
    spare = np.where(valuation.hand_reach.sum(axis=1) > 0.01, 4, 2).clip(80 // len(free))
    wanted = free * (doubted.sum(axis=1) + (doubted & unsettled(valuation)).sum(axis=1) + spare)
    most = 169
    while np.minimum(wanted, most).sum() > MOST_IN_DOUBT:
        most -= 1
    return np.asarray((place < np.minimum(wanted, most)[:, None]) & ~blocked)


def _groups(valuation: Valuation, chosen: Flags) -> list[Flags]:
    """Pots that different seats move into hardly affect each other, and apart are far quicker."""
    if valuation.game.is_exact or chosen.sum() <= _MOST_TOGETHER:
        return [chosen]
    firsts = np.array([(*d.faces, d.seat)[0] for d in valuation.game.decisions])
    return [chosen & (firsts == first)[:, None] for first in np.unique(firsts)]
