"""A payoff model as plain data, fit for JSON, and back."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from pushfold.future.payoffs import MOST_HANDS, Button, Future
from pushfold.spot.blinds import Blinds
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.chips import Chips
from pushfold.spot.payoffs.field import MOST_PLAYERS, Field, ListedField, SpreadField
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Payoffs

_KEYS = {
    "prizes",
    "left",
    "field",
    "elsewhere",
    "average",
    "bounties",
    "field_bounty",
    "bounty_cash",
    "future",
}


def payoffs_to_data(payoffs: Payoffs) -> dict[str, Any]:
    """Chips are `{}`. Prizes are runs of `[places, prize]`, and stacks are in big blinds."""
    if isinstance(payoffs, Future):
        later = {
            key: getattr(payoffs, key)
            for key in ("hands", "has_small_blind", "rise", "rises_at", "button")
        }
        return payoffs_to_data(payoffs.simpler) | {"future": later | asdict(payoffs.blinds)}
    if isinstance(payoffs, Bounties):
        return payoffs_to_data(payoffs.simpler) | {
            "bounties": list(payoffs.heads),
            "field_bounty": payoffs.field_bounty,
            "bounty_cash": payoffs.cash,
        }
    if isinstance(payoffs, Chips):
        return {}
    if not isinstance(payoffs, IcmPayoffs):
        raise TypeError(f"The payoff model {type(payoffs).__name__} has no stored form.")
    prizes = payoffs.payouts + payoffs.paid_out
    data: dict[str, Any] = {
        "prizes": [[len(list(run)), prize] for prize, run in groupby(prizes)],
        "left": len(payoffs.payouts),
    }
    if isinstance(payoffs.field, ListedField):
        data["field"] = list(payoffs.field.stacks)
    if isinstance(payoffs.field, SpreadField):
        data |= {"elsewhere": payoffs.field.players, "average": payoffs.field.average}
    return data


def payoffs_from_data(data: Mapping[str, Any]) -> Payoffs:
    """Raises ValueError if `payoffs_to_data` cannot have written it."""
    try:
        return _from_data(data) if data != {} else Chips()
    except (KeyError, TypeError, OverflowError) as error:
        raise ValueError(f"These are not stored payoffs: {error!r}") from None


def _from_data(data: Mapping[str, Any]) -> Payoffs:
    runs, left = data["prizes"], int(data["left"])
    if data.keys() - _KEYS:
        raise ValueError("The stored payoffs are of a model that this pushfold does not know.")
    if not 2 <= left <= sum(abs(places) for places, _ in runs) <= MOST_PLAYERS:
        raise ValueError("The stored prizes do not fit the players left.")
    prizes = _floats([prize for places, prize in runs for _ in range(places)])
    field: Field | None = None
    if "field" in data:
        field = ListedField(_floats(data["field"]))
    if "average" in data:
        field = SpreadField(int(data["elsewhere"]), float(data["average"]))
    icm = IcmPayoffs(prizes[:left], field, prizes[left:])
    heads = _floats(data.get("bounties", ()))
    if icm.seats < 2 or len(heads) not in (0, icm.seats):
        raise ValueError("The stored field or bounties do not fit the seats.")
    now = (
        Bounties(icm, heads, *_floats([data["field_bounty"], data["bounty_cash"]]))
        if heads
        else icm
    )
    if not (later := data.get("future")):
        return now
    hands, rises_at = int(later["hands"]), int(later["rises_at"])
    if not 1 <= rises_at <= hands <= MOST_HANDS:
        raise ValueError("The stored future hands are out of range.")
    blinds = Blinds(*_floats([later[key] for key in ("small_blind", "ante", "bb_ante")]))
    button = Button(later.get("button", Button.DEAD))  # once the only rule
    return Future(
        now, hands, blinds, bool(later["has_small_blind"]), float(later["rise"]), rises_at, button
    )


def _floats(values: Sequence[Any]) -> tuple[float, ...]:
    return tuple(map(float, values))
