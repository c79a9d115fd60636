"""Sentences that pictures and the terminal share."""

from pushfold.pricing.calling import Price
from pushfold.ranges.formats import hands_text
from pushfold.ranges.range import Range
from pushfold.spot.decisions import Decision, Kind
from pushfold.spot.spot import Opening
from pushfold.spot.table import Blinds

WINS_AND_RISKS = "What adjusting wins, and what it risks if the pool in fact plays the equilibrium"
DEAD_SMALL_BLIND = " The small blind is dead."
EFFECTIVE_STACK = "The effective stack is the smaller of the two, counted before posting."


def range_line(hands: Range) -> str:
    return f"{hands.describe()}: {hands_text(hands)}"


def blinds_line(blinds: Blinds, has_small_blind: bool) -> str:
    return blinds.describe() + DEAD_SMALL_BLIND * (not has_small_blind)


def opening_words(opening: Opening) -> str:
    return "limps" if opening.is_limp else f"raises to {opening.bet:g} bb"


def heads_up_line(blinds: Blinds) -> str:
    no_deeper = " The big blind is taken to be no deeper than the pusher." if blinds.bb_ante else ""
    return f"{blinds.describe()} {EFFECTIVE_STACK}{no_deeper}"


def amount(value: float, sign: str = "") -> str:
    """With thousands commas, and no more decimals than matter.

    >>> amount(1015), amount(0.144), amount(639.1666, "+")
    ('1,015', '0.144', '+639.17')
    """
    decimals = 2 if abs(value) >= 10 else 3 if abs(value) >= 0.1 else 4
    return f"{value + 0.0:{sign},.{decimals}f}".rstrip("0").removesuffix(".")


def price_line(price: Price) -> str:
    return (
        f"You risk {amount(price.risk)} to win {amount(price.reward)}, "
        f"so you need {price.required_equity:.1%} equity."
    )


def ev_lines(price: Price, equity: float) -> tuple[str, str]:
    """The call's EV, written out both ways."""
    risk, ev = amount(price.risk), amount(price.ev(equity), "+")
    return (
        f"{equity:.2%} x {amount(price.reward)} won - {1 - equity:.2%} x {risk} lost = {ev}",
        f"{equity:.2%} x {amount(price.risk + price.reward)} final pot - {risk} call = {ev}",
    )


def action(decision: Decision) -> str:
    return "move in" if decision.kind is Kind.RESHOVE else decision.verb


def otherwise(decision: Decision) -> str:
    if decision.choices == decision.action_words:
        return f"With more, {decision.action_words[1]}."
    return "With more, all-in is worse than folding, and you may call or fold."


def decision_heading(decision: Decision) -> str:
    """Heads-up there are only two decisions, and the seat says which."""
    if len(decision.positions) == 2 and decision.opener is None and "SB" in decision.positions:
        return ("Small blind", "Big blind")[decision.seat]
    return decision.title


def contents_line(decision: Decision) -> tuple[str, str]:
    """The line of the contents that lists a decision's chart, and its tag there."""
    if decision.faces:
        return f"{decision.position} calls", " and ".join(_faced(decision))
    return action(decision).capitalize(), decision.position


def _faced(decision: Decision) -> list[str]:
    return [decision.positions[seat] for seat in decision.faces]


def adjusting_line(wins: str, risks: str) -> str:
    return (
        f"In 100 hands, adjusting wins {wins}. It loses {risks} if the others in fact play the "
        "equilibrium."
    )
