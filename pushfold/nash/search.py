"""The search for a model's equilibrium: rounds of valuing the ranges and taking a Newton step.

Two seats' gains are linear, so a round or two ends it. More seats take a handful. Every hand that
is not indifferent comes out pure.
"""

from collections import deque
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.nash.newton import newton_step, unsettled
from pushfold.nash.valuation import Model, Valuation, best_response_gains, mistakes
from pushfold.notes import Caveat, Note

# By seats: the exploitability, and the most that any hand's chosen action may cost at any
# decision. In the payoffs' points.
_LIMITS = {2: (1e-6, 1e-3), 3: (1e-4, 1e-3)}
_LIMITS_FOR_MORE = (5e-4, 1e-2)
_AIM = 0.1  # times the limits
_DIGITS = 6  # of a mixed frequency, as printed
_ROUGH_ROUNDS = 7
_CLOSE, _ROUGH_STEPS = 10, 3  # a rough search stops at so many times the limits, or so many steps
_RARE = 1e-4  # of all deals


@dataclass(frozen=True)
class SearchResult:
    """Ranges, and how good they are. Locked decisions, those not `free`, are not judged."""

    valuation: Valuation
    free: Flags
    unrounded: Valuation | None = None  # if some tiny gains in `valuation` were taken to be 0

    @cached_property
    def exploitability(self) -> float:
        return float(best_response_gains(self._judged, self.free).max())

    @cached_property
    def worst_mistake(self) -> float:
        return float(mistakes(self._judged)[self.free].max(initial=0))

    @property
    def mistakes_over_limit(self) -> Floats:
        """[decision] its worst hand's mistake, over the most that is allowed."""
        worst = mistakes(self._judged).max(axis=1) * self.free
        return np.asarray(worst / self._limits[1] / self.valuation.game.point)

    @property
    def _limits(self) -> tuple[float, float]:
        return _LIMITS.get(len(self.valuation.game.live), _LIMITS_FOR_MORE)

    @property
    def _judged(self) -> Valuation:
        return self.unrounded or self.valuation

    @property
    def converged(self) -> bool:
        return self._over_limits <= self.valuation.game.point

    @property
    def shortfall(self) -> Note | None:
        return (
            None if self.converged else Caveat.EXPLOITABLE(self.exploitability, self.worst_mistake)
        )

    @property
    def error(self) -> float:
        """Times the limits, in the stricter unit, so winner-takes-all stops where chips do."""
        return self._over_limits / self.valuation.game.fine_point

    @property
    def _over_limits(self) -> float:
        overall, by_hand = self._limits
        return max(self.exploitability / overall, self.worst_mistake / by_hand)


def search(
    model: Model, frequencies: Floats, free: Flags, rounds: int = 100, roughly: bool = False
) -> SearchResult:
    best = now = SearchResult(_approach(model, frequencies, free), free)
    random = np.random.default_rng(0)
    recent: deque[Valuation] = deque(maxlen=5)
    stalled = 0  # rounds since the error last halved
    for _ in range(rounds):
        # Go on past the limits while that is quick: it settles the hands at a range's edge.
        if best.error < _AIM or (best.error < 1 and stalled) or (best.converged and stalled > 2):
            break
        if roughly and (now.error < _CLOSE or len(recent) == _ROUGH_STEPS):
            return now
        recent.append(now.valuation)
        frequencies = newton_step(model, list(recent)[-1 - stalled :], free, random)
        now = SearchResult(model.value(_as_printed(frequencies)), free)
        if stalled and not roughly:
            now = _touched_up(model, now)
        stalled = 0 if now.error < best.error / 2 else stalled + 1
        best = min(best, now, key=lambda solution: solution.error)
    return now if roughly else best


def _approach(model: Model, frequencies: Floats, free: Flags) -> Valuation:
    """If too many hands are wrong for a Newton step, first some fictitious play (Brown, 1951)."""
    valuation = model.value(frequencies)
    if unsettled(valuation)[free].sum() < (40 if len(valuation.game.live) == 2 else 300):
        return valuation
    for played in range(_ROUGH_ROUNDS):
        best = np.where(free[:, None], valuation.gains > 0, frequencies)
        frequencies = frequencies + (best - frequencies) * 2 / (played + 3)
        valuation = model.value(frequencies)
    return model.value(np.where(free[:, None], valuation.gains > 0, frequencies))


def _touched_up(model: Model, solution: SearchResult) -> SearchResult:
    """Turn the worst mistakes outright, where so few hands make them that nobody else minds.

    One seat's change can put the seat before it wrong, so this takes a few sweeps.
    """
    best = solution
    for _ in range(4):
        valuation = solution.valuation
        costly = mistakes(valuation) * solution.error > solution.worst_mistake / 2
        turned = solution.free[:, None] & costly
        if solution.error < 1 or not 0 < (valuation.hand_reach * turned).sum() < _RARE:
            break
        frequencies = np.where(turned, valuation.gains > 0, valuation.frequencies)
        solution = SearchResult(model.value(frequencies), solution.free)
        best = min(best, solution, key=lambda found: found.error)
    return best


def _as_printed(frequencies: Floats) -> Floats:
    """Mixed frequencies cut to the digits that are printed, so that we judge what users get.

    Not those next to 1: where a seat hardly ever folds, they tell later seats what its fold means.
    """
    mixed = (frequencies > 0) & (frequencies < 0.999)
    frequencies[mixed] = [float(f"{frequency:.{_DIGITS}g}") for frequency in frequencies[mixed]]
    return frequencies
