"""The verdicts added up: by seat, depth and kind, and which way the player leans."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum

from pushfold.spot.decisions import Kind
from pushfold.spot.positions import as_key, positions_at
from pushfold.study.histories.verdicts import Verdict

_DEPTHS = (5, 10, 15, 20)  # bb: where one band ends
_LEANS = 2  # times the other side's loss


@dataclass(frozen=True)
class Total:
    name: str
    judged: int
    too_tight: int  # mistakes in which the hero stayed out
    too_loose: int  # and those in which the hero went all-in
    loss: float


@dataclass(frozen=True)
class Totals:
    by_seat: tuple[Total, ...]
    by_depth: tuple[Total, ...]
    by_kind: tuple[Total, ...]
    tight_loss: float  # what the mistakes of each side cost
    loose_loss: float
    tendency: str | None  # "too tight", "too loose" or "both": None with no mistake


def add_up(verdicts: Sequence[Verdict]) -> Totals:
    tight, loose = (
        fsum(v.loss for v in verdicts if v.is_mistake and v.situation.went_all_in == side)
        for side in (False, True)
    )
    leans = "too tight" if tight > _LEANS * loose else "too loose" if loose > _LEANS * tight else ""
    return Totals(
        by_seat=_grouped(verdicts, _seat),
        by_depth=_grouped(verdicts, _depth),
        by_kind=_grouped(verdicts, lambda v: (list(Kind).index(v.decision.kind), v.decision.kind)),
        tight_loss=tight,
        loose_loss=loose,
        tendency=leans or ("both" if tight else None),
    )


def _grouped(
    verdicts: Sequence[Verdict], group_of: Callable[[Verdict], tuple[float, str]]
) -> tuple[Total, ...]:
    """`group_of` gives a group's place in the list, and its name."""
    groups: dict[tuple[float, str], list[Verdict]] = {}
    for verdict in verdicts:
        groups.setdefault(group_of(verdict), []).append(verdict)
    totals = []
    for (_, name), group in sorted(groups.items()):
        sides = [verdict.situation.went_all_in for verdict in group if verdict.is_mistake]
        loss = fsum(verdict.loss for verdict in group)
        totals.append(Total(str(name), len(group), sides.count(False), sides.count(True), loss))
    return tuple(totals)


def _seat(verdict: Verdict) -> tuple[float, str]:
    position = verdict.decision.position
    return positions_at(10).index(position), as_key(position)


def _depth(verdict: Verdict) -> tuple[float, str]:
    for low, high in zip((0, *_DEPTHS), _DEPTHS, strict=False):
        if verdict.situation.effective_stack <= high:
            return low, f"{low}-{high} bb"
    return _DEPTHS[-1], f"over {_DEPTHS[-1]} bb"
