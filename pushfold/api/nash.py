"""Push/fold equilibria and best responses: `solve_nash`, and the rows of its JSON."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

from pushfold.amounts import read_count
from pushfold.api.answer import Answer, SeatResult, asked_by, common_fields
from pushfold.api.result import adjustment_fields, by_hand, finite, frame, named, percent_of
from pushfold.cards import HANDS, Floats
from pushfold.errors import InputError, warn
from pushfold.nash.habits import find_decision
from pushfold.notes import Caveat, worded
from pushfold.ranges.formats import format_range
from pushfold.ranges.range import Range
from pushfold.solving.push_fold import (
    PushFoldSetup,
    as_whole_round,
    push_fold_setup,
    solve_push_fold,
)
from pushfold.solving.question import Question, read_question
from pushfold.spot.accuracy import error_note, has_other_plays, moves_in, real_game_error
from pushfold.spot.nodes import Node, nodes_of
from pushfold.spot.payoffs.protocol import nothing_at_stake

if TYPE_CHECKING:
    import pandas as pd

    from pushfold.report.charts.chart import Chart

_Row = TypeVar("_Row", SeatResult, "DecisionResult")
DEALS = 4_000_000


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
    formatted: str | None = None  # with a format: the range as that tool reads it
    equilibrium_percent: float | None = None  # with habits: the width with nobody locked
    joins: tuple[str, ...] | None = None  # with habits: hands now played more often than not
    leaves: tuple[str, ...] | None = None
    adjusting_wins: float | None = None  # with habits: this range over its equilibrium, a deal
    adjusting_risks: float | None = None  # what it loses if the rest play the equilibrium
    pool_percent: float | None = None  # with a pool: how wide it plays here
    pool_range: str | None = None
    dealt_gain_error: float | None = None  # after `verify`: claimed less dealt, at the range's edge
    dealt_gain_std_error: float | None = None
    dealt_gain_rms: float | None = None
    icm_percent: float | None = None  # with future hands: the width without them
    future_joins: tuple[str, ...] | None = None  # and the hands that they bring in, or take out
    future_leaves: tuple[str, ...] | None = None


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


@dataclass(frozen=True)
class OpeningResult:
    seat: int
    bet: float  # what it raised to, or what its limp cost
    range: str
    percent: float
    ranking: str | None
    hands: dict[str, float]  # how often each opens


@dataclass(frozen=True, kw_only=True)
class Nash(Answer):
    decisions: tuple[DecisionResult, ...]
    real_game_error: float  # bb: how far a gain at a range's edge may be from real deals
    error_note: str  # the same in a sentence
    at_stake: bool  # if not, any play is as good as any other
    opening: OpeningResult | None
    preflop_command: str | None  # for the same spot, where a raise or a call may beat both plays
    _setup: PushFoldSetup = field(repr=False, compare=False)

    def decision(self, name: str) -> DecisionResult:
        """By its seat and who is already all-in: `SB`, `BB:SB` or `BB:BTN,SB`."""
        return self.decisions[find_decision(self._setup.game, str(name))]

    def verify(self, deals: int | str = DEALS, *, seed: int | str = 0) -> "Nash":
        """This result, with its `dealt_` fields from playing the ranges with real cards."""
        from pushfold.nash.response import valuation_of
        from pushfold.nash.simulation import deal_out

        self._check_verifiable()
        dealt = deal_out(valuation_of(self._solution), *read_dealing(deals, seed))
        own = self._in_turn
        return replace(
            self,
            seats=_with(
                self.seats, dealt_ev=dealt.evs[own], dealt_std_error=dealt.ev_std_errors[own]
            ),
            decisions=_with(
                self.decisions,
                dealt_gain_error=dealt.gain_errors,
                dealt_gain_std_error=dealt.gain_std_errors,
                dealt_gain_rms=dealt.gain_rms,
            ),
        )

    def to_frame(self) -> "pd.DataFrame":
        return frame(
            [
                {"decision": d.name, "hand": hand, "frequency": d.frequency[hand], "gain": gain}
                for d in self.decisions
                for hand, gain in d.gain.items()
            ]
        )

    def _charts(self) -> "list[Chart]":
        if not self.at_stake:
            raise InputError(f"{Caveat.NOTHING_AT_STAKE()} There is no chart to draw.")
        return super()._charts()


@asked_by(read_question)
def solve_nash(question: Question) -> Nash:
    """The push/fold equilibrium for two to ten `stacks`, listed in order of action.

    `payouts` puts ICM inside the solve, and `future` plays so many later hands before it.
    `open="CO=25%"` or `limp` starts the hand after a raise or a limp. `locks={"BB:SB": "10%"}` and
    `call_scale` fix some ranges, and the rest are solved against them. With a `pool`, each seat
    plays its best against that. `seat`, `facing` and `hand` only mark what was asked about.

    >>> round(solve_nash([10, 10]).decision("SB").percent, 1)
    58.3
    """
    setup = push_fold_setup(question)
    solution = solve_push_fold(setup)
    spot, notes, nodes = solution.spot, solution.notes, nodes_of(solution)
    at_stake, frequencies = not nothing_at_stake(spot.payoffs, spot.stacks), solution.frequencies
    if not at_stake:  # what the solver holds is only its first guess
        notes, frequencies = (
            (Caveat.NOTHING_AT_STAKE(), *notes),
            frequencies * solution.given[:, :1],
        )
        warn(str(notes[0]))
    elif solution.shortfall:
        warn(str(solution.shortfall))
    asked = nodes if setup.asked is None else [nodes[setup.asked]]
    has_more = at_stake and any(has_other_plays(spot, node.decision) for node in asked)
    return Nash(
        **common_fields(question, solution, setup.asked),
        notes=worded(notes),
        decisions=tuple(_row(node, frequencies[node.number], setup, question) for node in nodes),
        real_game_error=real_game_error(spot),
        error_note=str(error_note(spot)),
        at_stake=at_stake,
        opening=_opening(setup),
        preflop_command=as_whole_round(question, setup).command if has_more else None,
        _setup=setup,
    )


def _row(node: Node, often: Floats, setup: PushFoldSetup, question: Question) -> DecisionResult:
    at = node.spot.table.listed_at
    decision, solution, lock = node.decision, node.solution, setup.habits.locks.get(node.decision)
    hands, prices = Range.of_hands(often * node.held), solution.prices[node.number]
    needs = {kind: price.required_equity for kind, price in prices.items()}
    kind, more = node.spot.payoffs.kind, dict[str, Any]()
    if kind != "chips" and {kind, "chips"} <= set(needs):
        more["risk_premium"] = needs[kind] - needs["chips"]
    more |= adjustment_fields(node)
    if solution.against_pool:
        more["pool_percent"] = node.entry(1).percent
        more["pool_range"] = Range.of_hands(node.assumed[1].round(3)).text
    if before := node.in_other(solution.without_future):
        more["future_leaves"], more["future_joins"] = map(named, node.joins(before))
        more["icm_percent"] = percent_of(before.strategy[1] * before.held)
    return DecisionResult(
        name=node.name,
        seat=at(node.seat),
        all_in=tuple(map(at, decision.all_in)),
        percent=percent_of(often * node.held),
        range=hands,  # type: ignore[arg-type]
        locked=bool(node.given[1]),
        ranking=lock.ranking if lock else None,
        required_equity=needs.get(kind),
        frequency=dict(zip(HANDS, often.tolist(), strict=True)),
        gain=dict(zip(HANDS, node.values[1].tolist(), strict=True)),
        title=node.title,
        actions=decision.action_words,
        faces=tuple(map(at, decision.faces)),
        reach=node.reach,
        required_equities=needs,
        choices=decision.choices,
        moves_in=moves_in(node.spot, node.seat, decision.faces),
        formatted=question.format and format_range(hands, question.format),
        **{"risk_premium": None} | more,
    )


def _opening(setup: PushFoldSetup) -> OpeningResult | None:
    opening, hands = setup.game.spot.opening, setup.opened_with
    if opening is None or hands is None:
        return None
    weights = by_hand(hands.hand_weights)
    seat = setup.game.table.listed_at(opening.seat)
    return OpeningResult(seat, opening.bet, hands.text, hands.percent, hands.ranking, weights)


def read_dealing(deals: int | str, seed: int | str) -> tuple[int, int]:
    return read_count(deals, "number of deals", 1000, 10**9), read_count(seed, "seed", 0, 2**32)


def _with(rows: tuple[_Row, ...], **columns: Floats) -> tuple[_Row, ...]:
    """The rows with these fields filled in. NaN leaves None."""
    filled: dict[str, Any] = {name: list(map(finite, columns[name].tolist())) for name in columns}
    return tuple(
        replace(row, **{name: values[n] for name, values in filled.items()})
        for n, row in enumerate(rows)
    )
