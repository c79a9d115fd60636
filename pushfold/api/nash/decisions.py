"""Each decision's row of an equilibrium. Nine seats have 510, so they are built by columns."""

from dataclasses import dataclass, field
from itertools import compress
from typing import Any

from pushfold.api.nash.question import Question
from pushfold.cards import HAND_COMBOS, HANDS, Floats
from pushfold.nash.game import Game
from pushfold.nash.habits import Response, hands_held
from pushfold.nash.limits import moves_in
from pushfold.nash.prices import call_prices
from pushfold.ranges.formats import format_range
from pushfold.ranges.range import Range
from pushfold.spot.payoffs.protocol import layers


@dataclass(frozen=True)
class DecisionResult:
    name: str
    seat: int
    all_in: tuple[int, ...]
    percent: float  # of all hands. An opener's percent and range count only hands that opened.
    range: str
    locked: bool
    ranking: str | None  # the order behind a top x% in its lock
    required_equity: float | None  # for a call against one all-in, if the rest fold
    risk_premium: float | None  # with payouts: the part of that which chips alone do not ask
    frequency: dict[str, float]  # of the first action
    gain: dict[str, float]  # the first action less the second
    title: str  # such as "BB against BTN and SB"
    actions: tuple[str, str]  # "all-in" or "call", then "fold" or "check"
    faces: tuple[int, ...]  # those of `all_in` that posting did not put there
    reach: float  # the share of deals in which it comes up
    required_equities: dict[str, float]  # the same by "chips", "prizes", "bounties" and "future"
    choices: tuple[str, str]  # `actions` as advice: over an open, "not all-in" stands for "fold"
    moves_in: bool  # its call is an all-in for more, since a deeper seat is still to act
    _swing: float | None = field(repr=False)  # with a required equity: winning less losing
    formatted: str | None = None  # with a format: the range as that tool reads it
    equilibrium_percent: float | None = None  # with habits: the width with nobody locked
    joins: tuple[str, ...] | None = None  # with habits: hands now played more often than not
    leaves: tuple[str, ...] | None = None
    adjusting_wins: float | None = None  # with habits: this range over its equilibrium, a deal
    adjusting_risks: float | None = None  # what it loses if the rest play the equilibrium
    dealt_gain_error: float | None = None  # after `verify`: claimed less dealt, at the range's edge
    dealt_gain_std_error: float | None = None
    dealt_gain_rms: float | None = None
    icm_percent: float | None = None  # with future hands: the width without them
    future_joins: tuple[str, ...] | None = None  # and the hands that they bring in, or take out
    future_leaves: tuple[str, ...] | None = None

    def equity_to_spare(self, hand: str) -> float | None:
        """For a call of one all-in: the hand's gain, as equity over what it needs."""
        return self.gain[hand] / self._swing if self._swing else None


class _RangeText:
    """A field that is given a `Range`, and writes it out when first read: most never are."""

    def __set__(self, row: DecisionResult, hands: Range | str) -> None:
        vars(row)["range"] = hands

    def __get__(self, row: DecisionResult | None, _: type) -> "str | _RangeText":
        if row is None:
            return self
        hands = vars(row)["range"]
        return hands.text if isinstance(hands, Range) else str(hands)


DecisionResult.range = _RangeText()  # type: ignore[assignment]


def decisions_of(
    question: Question, response: Response, frequencies: Floats
) -> tuple[DecisionResult, ...]:
    game, solved = question.game, response.solution.valuation
    played, locks = frequencies * hands_held(game), question.habits.locks
    ranges = [Range.of_hands(row) for row in played]
    columns: dict[str, Any] = {
        "name": game.names,
        "seat": [decision.seat for decision in game.decisions],
        "all_in": [decision.all_in for decision in game.decisions],
        "faces": [decision.faces for decision in game.decisions],
        "title": [decision.title for decision in game.decisions],
        "actions": [decision.action_words for decision in game.decisions],
        "choices": [tuple(map(str, decision.choices)) for decision in game.decisions],
        "moves_in": [moves_in(game.spot, d.seat, d.faces) for d in game.decisions],
        "percent": _percents(played),
        "range": ranges,
        "locked": (~response.solution.free).tolist(),
        "ranking": [locks[d].ranking if d in locks else None for d in game.decisions],
        "reach": solved.hand_reach.sum(axis=1).tolist(),
        "frequency": [dict(zip(HANDS, row, strict=True)) for row in frequencies.tolist()],
        "gain": [dict(zip(HANDS, row, strict=True)) for row in solved.gains.tolist()],
        **_prices(game),
    }
    if name := question.focus.format:
        columns["formatted"] = [format_range(hands, name) for hands in ranges]
    if question.habits:
        columns |= _adjustments(response)
    rows = zip(*columns.values(), strict=True)
    return tuple(DecisionResult(**dict(zip(columns, row, strict=True))) for row in rows)


def _percents(played: Floats) -> list[float]:
    return list((100 * (played @ HAND_COMBOS) / 1326).tolist())


def _prices(game: Game) -> dict[str, Any]:
    models = layers(game.spot.payoffs)
    prices = {kind: call_prices(game, model) for kind, model in models.items()}
    needs = [
        {kind: price.required_equity for kind, price in zip(models, row, strict=True) if price}
        for row in zip(*prices.values(), strict=True)
    ]
    kind = game.spot.payoffs.kind
    return {
        "_swing": [price and price.swing for price in prices[kind]],
        "required_equities": needs,
        "required_equity": [need.get(kind) for need in needs],
        "risk_premium": [
            need[kind] - need["chips"] if kind != "chips" and {kind, "chips"} <= set(need) else None
            for need in needs
        ],
    }


def _adjustments(response: Response) -> dict[str, Any]:
    before = response.equilibrium.valuation
    return {
        "equilibrium_percent": _percents(before.frequencies * hands_held(before.game)),
        "joins": [tuple(compress(HANDS, row)) for row in response.joins.tolist()],
        "leaves": [tuple(compress(HANDS, row)) for row in response.leaves.tolist()],
        "adjusting_wins": response.wins.tolist(),
        "adjusting_risks": response.risks.tolist(),
    }
