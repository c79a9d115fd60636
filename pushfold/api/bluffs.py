"""How often to bluff, and how often to call."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pushfold.amounts import Amount, read_amount, read_share
from pushfold.api.result import Drawable, frame
from pushfold.errors import InputError, quote
from pushfold.pricing.bluffing import BluffGame
from pushfold.pricing.calling import read_bets

if TYPE_CHECKING:
    import pandas as pd

    from pushfold.report.charts.chart import Chart


@dataclass(frozen=True)
class BluffGains:
    """What bluffing `bluffs` of all hands gains over checking down, against each defender."""

    bluffs: float
    always_folds: float
    always_calls: float
    best_response: float


@dataclass(frozen=True)
class Bluff(Drawable):
    pot: float
    bet: float
    value: float | None
    bluff_share: float  # of the bets
    fold_frequency: float
    call_frequency: float
    bluff_frequency: float | None  # of all hands; None with no `value`
    bettor_gain: float | None
    bluff_combos: float | None  # None with no `value_combos`
    short_of_air: bool  # every hand without value bluffs, and the defender always folds
    tried: BluffGains | None  # None with no `bluffs`
    value_combos: float | None

    def to_frame(self) -> "pd.DataFrame":
        row = self.to_dict()
        tried, combos = row.pop("tried") or {}, row.pop("value_combos")
        return frame([row | tried | {"value_combos": combos}])

    def _charts(self) -> "list[Chart]":
        from pushfold.report.charts.prices import bluff_chart

        game, tried = BluffGame(self.pot, self.bet, self.value), self.tried
        return [bluff_chart(game, tried.bluffs if tried else None, self.value_combos)]


def solve_bluff(
    pot: Amount,
    bet: Amount,
    *,
    value: Amount | None = None,
    value_combos: Amount | None = None,
    bluffs: Amount | None = None,
) -> Bluff:
    """The equilibrium of a bet into `pot` from a sure winner or air, against a bluff-catcher.

    `value` is the share of the bettor's hands that win, and `bluffs` a share to try bluffing.

    >>> round(solve_bluff(3, 1, value="20%").bluff_frequency, 4)
    0.05
    """
    share = None if value is None else read_share(value, "share of value hands")
    pot, bet = read_bets({"pot": pot, "bet": bet})
    game = BluffGame(pot, bet, share)
    combos = None
    if value_combos is not None:
        combos = read_amount(value_combos, "number of value combos", zero=True)
    return Bluff(
        pot=game.pot,
        bet=game.bet,
        value=share,
        bluff_share=game.bluff_share,
        fold_frequency=game.fold_frequency,
        call_frequency=1 - game.fold_frequency,
        bluff_frequency=None if share is None else game.bluffs,
        bettor_gain=None if share is None else game.gain(game.bluffs),
        bluff_combos=None if combos is None else game.bluff_combos(combos),
        short_of_air=game.short_of_air,
        tried=None if bluffs is None else _try(game, bluffs),
        value_combos=combos,
    )


def _try(game: BluffGame, written: Amount) -> BluffGains:
    bluffs = read_share(written, "bluffing frequency")
    if game.value is None:
        raise InputError("To try a bluffing frequency, give the share of value hands (--value).")
    if bluffs + game.value > 1 + 1e-12:
        raise InputError(
            f"The bluffing frequency {quote(written)} is more than the air there is. "
            f"With {100 * game.value:g}% value hands, bluff at most {100 * (1 - game.value):g}%."
        )
    gains = (game.gain_if_folded_to(bluffs), game.gain_if_called(bluffs), game.gain(bluffs))
    return BluffGains(bluffs, *gains)
