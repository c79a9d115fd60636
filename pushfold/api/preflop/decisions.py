"""Each decision's row of a solved round. Nine seats have a thousand, so most is worked out late."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from pushfold.cards import HAND_CHANCE, HANDS, Floats
from pushfold.errors import unknown
from pushfold.preflop.limits import stated_error
from pushfold.ranges.formats import format_range
from pushfold.ranges.range import Range
from pushfold.spot.betting import CHECK, FOLD, Action
from pushfold.spot.lines import line_name, line_title
from pushfold.spot.rounds import Round
from pushfold.spot.rules import Betting


@dataclass(frozen=True)
class ActionResult:
    action: str  # "fold", "check", "call", "raise" or "all-in"
    to: float | None  # the seat's whole bet in big blinds, without antes


@dataclass(frozen=True)
class TurnResult(ActionResult):
    seat: int


@dataclass(frozen=True)
class RoundDecision:
    """Each tuple, and each hand's list, has one item for each of the `actions`."""

    name: str  # such as "BB:CO-raise2,BTN-call"
    title: str
    seat: int
    reach: float  # the share of deals in which it comes up
    line: tuple[TurnResult, ...]
    actions: tuple[ActionResult, ...]  # the fold or check first, and the all-in last
    percent: tuple[float, ...]  # of all hands: only those that have come so far count
    locked: tuple[bool, ...]
    gain_error: float  # in the result's unit: plays that are nearer than this are close
    _round: Round = field(repr=False, compare=False)
    _number: int = field(repr=False, compare=False)
    _format: str | None = field(repr=False, compare=False)
    judged_gain: float | None = None  # after `verify`: what a best response wins each time
    dealt_gain_rms: float | None = None  # and the error in the gains of plays that are close
    icm_percent: tuple[float, ...] | None = None  # with future hands: `percent` without them
    future_joins: tuple[tuple[str, ...], ...] | None = None  # and the hands that they bring to it

    @cached_property
    def frequency(self) -> dict[str, list[float]]:
        """For a hand that has come so far."""
        return self._by_hand(self._round.strategy)

    @cached_property
    def gain(self) -> dict[str, list[float]]:
        """Each action less the first."""
        return self._by_hand(self._round.values)

    @cached_property
    def ranges(self) -> tuple[str, ...]:
        played = self._rows(self._round.strategy) * self._round.held(self._number)
        return tuple(Range.of_hands(hands.round(4)).text for hands in played)

    @cached_property
    def assumed(self) -> tuple[str | None, ...]:
        """For an action that is seldom taken: the topped-up range that its answers assume."""
        rows = self._rows(self._round.assumed)
        return tuple(Range.of_hands(hands).text if hands.any() else None for hands in rows)

    @property
    def formatted(self) -> tuple[str, ...] | None:
        """With a format: the ranges as that tool reads them."""
        name = self._format
        return tuple(format_range(hands, name) for hands in self.ranges) if name else None

    def best(self, hand: str) -> ActionResult:
        """What the hand does most often."""
        if hand not in self.frequency:
            raise unknown("hand", hand, HANDS)
        return self.actions[self.frequency[hand].index(max(self.frequency[hand]))]

    def to_dict(self) -> dict[str, Any]:
        plain = ("name", "title", "seat", "reach", "gain_error", "judged_gain", "dealt_gain_rms")
        lists = ("percent", "ranges", "assumed", "locked", "formatted", "icm_percent")
        return {
            **{key: getattr(self, key) for key in (*plain, "frequency", "gain")},
            **{key: getattr(self, key) and list(getattr(self, key)) for key in lists},
            "future_joins": self.future_joins and list(map(list, self.future_joins)),
            **{key: list(map(asdict, getattr(self, key))) for key in ("line", "actions")},
        }

    def _rows(self, by_decision: Floats) -> Floats:
        return by_decision[self._number, self._round.order(self._number)]

    def _by_hand(self, by_decision: Floats) -> dict[str, list[float]]:
        return dict(zip(HANDS, self._rows(by_decision).T.tolist(), strict=True))


def decision_of(solved: Round, number: int, format: str | None) -> RoundDecision:
    decision, order = solved.decisions[number], solved.order(number)
    *earlier, betting = solved.states(decision.line)
    held = solved.held(number) * HAND_CHANCE
    return RoundDecision(
        name=line_name(solved.states(decision.line)),
        title=line_title(solved.states(decision.line)),
        seat=decision.seat,
        reach=float(solved.reach[number]),
        line=tuple(
            TurnResult(*_action(state, action), seat)
            for state, (seat, action) in zip(earlier, decision.line, strict=True)
        ),
        actions=tuple(ActionResult(*_action(betting, decision.actions[n])) for n in order),
        percent=tuple((100 * solved.strategy[number, order] @ held).tolist()),
        locked=tuple(solved.given[number, order].astype(bool).tolist()),
        gain_error=stated_error(solved, number) * float(solved.blind_worth[decision.seat]),
        _round=solved,
        _number=number,
        _format=format,
    )


def _action(betting: Betting, action: Action) -> tuple[str, float | None]:
    return action.kind.value, None if action in (FOLD, CHECK) else betting.bet_after(action)
