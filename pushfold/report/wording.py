"""Sentences that pictures and the terminal share."""

from collections.abc import Collection

import numpy as np

from pushfold.cards import HANDS
from pushfold.pricing.calling import Price
from pushfold.ranges.formats import readable_text
from pushfold.ranges.range import Range
from pushfold.spot.blinds import Blinds
from pushfold.spot.decisions import NOT_ALL_IN, Decision, Kind
from pushfold.spot.spot import Opening

NOT_THE_BEST_PLAY = (
    "Beating a fold does not make a push the best play: at a deep stack a small raise earns more."
)
WINS_AND_RISKS = "What adjusting wins, and what it risks if the pool in fact plays the equilibrium"
DEAD_SMALL_BLIND = " The small blind is dead."
EFFECTIVE_STACK = "The effective stack is the smaller of the two, counted before posting."
DOING = {
    "all-in": "going all-in",
    NOT_ALL_IN: "not going all-in",
    "call": "calling",
    "fold": "folding",
    "check": "checking",
}
OUTDATED = "An earlier, less accurate pushfold solved this set. Build it again."


def spaced(range_text: str) -> str:
    """Canonical text as people read it: rounded, with a space after each comma."""
    text = readable_text(range_text)
    return "any two cards" if text == "random" else text.replace(",", ", ")


def hands_text(hands: Range) -> str:
    return spaced(readable_text(hands))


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


def caption(decision: Decision) -> str:
    """For a small chart.

    >>> caption(Decision.all_in_or_fold(2, (1,), ("BTN", "SB", "BB")))
    'BB calls SB'
    """
    if decision.faces:
        return f"{decision.position} calls {' and '.join(_faced(decision))}"
    return f"{decision.position} {'moves in' if decision.kind is Kind.RESHOVE else 'pushes'}"


def contents_line(decision: Decision) -> tuple[str, str]:
    """The line of the contents that lists a decision's chart, and its tag there."""
    if decision.faces:
        return f"{decision.position} calls", " and ".join(_faced(decision))
    return action(decision).capitalize(), decision.position


def file_words(decision: Decision) -> str:
    """Such as `call BB v SB`."""
    facing = " ".join(decision.positions[seat] for seat in decision.all_in)
    return f"{decision.verb} {decision.position}" + f" v {facing}" * bool(facing)


def _faced(decision: Decision) -> list[str]:
    return [decision.positions[seat] for seat in decision.faces]


def named_hands(hands: Collection[str]) -> str:
    """Hands such as `AKs`, as a range."""
    return hands_text(Range.of_hands(np.array([hand in hands for hand in HANDS])))
