"""The range that a seat is taken to open or limp with, where nothing is known of the player."""

import tomllib
from functools import cache
from pathlib import Path

from pushfold.pricing.ranking import read_range
from pushfold.ranges.range import Range

_RESHOVE = Path(__file__).parent / "bundled" / "reshove.toml"
# A seat with no blind to complete limps small pairs and hands that like a cheap flop.
_OPEN_LIMP = (
    "QQ+:0.25,22-88,A2s-ATs,K7s-KJs,Q8s+,J8s+,T8s+,97s+,86s+,76s,65s,A7o-ATo,KTo-KJo,QTo+,JTo"
)


def usual_opening(positions: tuple[str, ...], seat: int, limp: bool = False) -> Range:
    """The `reshove` set's range for the seat, which may be any but the big blind."""
    position = positions[seat]
    if position.startswith("UTG"):  # the seat of eight that has as many behind it, or the first
        position = "UTG1" if positions[seat + 1] == "LJ" else "UTG"
    if limp:
        return read_range(_ranges("limp").get(position, _OPEN_LIMP))
    return read_range(_ranges("open")[position])


@cache
def _ranges(key: str) -> dict[str, str]:
    return {
        position: ranges if isinstance(ranges, str) else ranges["usual"]
        for section in tomllib.loads(_RESHOVE.read_text("utf-8"))["nash"]
        for position, ranges in section.get(key, {}).items()
    }
