"""The verdicts added up: by seat, depth and kind, and which way the player leans."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import fsum

from pushfold.spot.decisions import Kind
from pushfold.spot.positions import as_key, positions_at
from pushfold.study.histories.verdicts import Verdict

_DEPTHS = (5, 10, 15, 20)  # bb: where one band ends
_SIDES = "tight", "loose", "wrong"
_LEANS = 2  # times the other side's loss


@dataclass(frozen=True)
class Total:
    name: str
    judged: int  # decisions
    too_tight: int  # mistakes in which the hero stayed out
    too_loose: int  # those in which the hero should have
    wrong_play: int  # and those in which the hero came in the wrong way
    loss: float


@dataclass(frozen=True)
class Totals:
    by_seat: tuple[Total, ...]
    by_depth: tuple[Total, ...]
    by_kind: tuple[Total, ...]
    tight_loss: float  # what the mistakes of each side cost
    loose_loss: float
    wrong_play_loss: float
    tendency: str | None  # "too tight", "too loose" or "both": None with no mistake of either


def add_up(verdicts: Sequence[Verdict]) -> Totals:
    tight, loose, wrong = (fsum(v.loss for v in verdicts if v.side == side) for side in _SIDES)
    leans = "too tight" if tight > _LEANS * loose else "too loose" if loose > _LEANS * tight else ""
    return Totals(
        by_seat=_grouped(verdicts, _seat),
        by_depth=_grouped(verdicts, _depth),
        by_kind=_grouped(verdicts, lambda v: (list(Kind).index(Kind(v.kind)), v.kind)),
        tight_loss=tight,
        loose_loss=loose,
        wrong_play_loss=wrong,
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
        tight, loose, wrong = map([verdict.side for verdict in group].count, _SIDES)
        totals.append(Total(name, len(group), tight, loose, wrong, fsum(v.loss for v in group)))
    return tuple(totals)


def _seat(verdict: Verdict) -> tuple[float, str]:
    position = verdict.betting.table.positions[verdict.betting.seat]
    return positions_at(10).index(position), as_key(position)


def _depth(verdict: Verdict) -> tuple[float, str]:
    for low, high in zip((0, *_DEPTHS), _DEPTHS, strict=False):
        if verdict.effective_stack <= high:
            return low, f"{low}-{high} bb"
    return _DEPTHS[-1], f"over {_DEPTHS[-1]} bb"
