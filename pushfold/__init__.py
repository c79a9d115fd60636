"""Exact push/fold charts for short-stacked No-Limit Hold'em.

The names in `__all__` are the public API, and everything else is private. Each is loaded on first
use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pushfold.errors import InputError, PushfoldWarning

if TYPE_CHECKING:
    from pushfold.api.bluffs import Bluff, solve_bluff
    from pushfold.api.breakeven import BreakEven, break_even
    from pushfold.api.calls import Call, price_call
    from pushfold.api.charts import make_charts
    from pushfold.api.equity import Equity, showdown_equity
    from pushfold.api.icm import Icm, icm_equities
    from pushfold.api.nash import Nash, solve_nash
    from pushfold.api.pool import LearntPool, learn_pool
    from pushfold.api.preflop import Preflop, solve_preflop
    from pushfold.api.ranges import HandRange, read_range
    from pushfold.api.review import Review, review_hands

__version__ = "1.1.0"
__all__ = [
    "Bluff",
    "BreakEven",
    "Call",
    "Equity",
    "HandRange",
    "Icm",
    "InputError",
    "LearntPool",
    "Nash",
    "Preflop",
    "PushfoldWarning",
    "Review",
    "break_even",
    "icm_equities",
    "learn_pool",
    "make_charts",
    "price_call",
    "read_range",
    "review_hands",
    "showdown_equity",
    "solve_bluff",
    "solve_nash",
    "solve_preflop",
]

_MODULES = {
    "bluffs": ("Bluff", "solve_bluff"),
    "breakeven": ("BreakEven", "break_even"),
    "calls": ("Call", "price_call"),
    "charts": ("make_charts",),
    "equity": ("Equity", "showdown_equity"),
    "icm": ("Icm", "icm_equities"),
    "nash": ("Nash", "solve_nash"),
    "pool": ("LearntPool", "learn_pool"),
    "preflop": ("Preflop", "solve_preflop"),
    "ranges": ("HandRange", "read_range"),
    "review": ("Review", "review_hands"),
}


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:  # so that a type checker still catches a misspelt name

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"pushfold.api.{module}"), name)
        raise AttributeError(f"module 'pushfold' has no attribute {name!r}")
