"""What `call` prints."""

import numpy as np

from pushfold.api.calls import Call
from pushfold.cards import HANDS
from pushfold.cli import screen
from pushfold.pricing.calling import Price
from pushfold.pricing.first_in import stored_range
from pushfold.pricing.tupac import Tupac
from pushfold.report import wording
from pushfold.report.drawing.cells import gain_grid
from pushfold.report.price_wording import bet_line
from pushfold.report.wording import amount


def show(result: Call) -> None:
    price = Price(result.risk, result.reward)
    faced = (result.pot, result.bet, result.stacks, result.blinds, result.unit)
    screen.say(bet_line(*faced, result.posted, result.risk))
    if against := stored_range(result.against, result.ranking):
        board = f"Board {result.board}. " if result.board else ""
        screen.say(f"{board}The opponent holds {wording.range_line(against)}")
    screen.say(wording.price_line(price))
    if result.hands and (calls := stored_range(result.range)):
        evs = [result.hands[hand].ev if hand in result.hands else np.nan for hand in HANDS]
        screen.say()
        screen.numbers(gain_grid(np.array(evs), "Call less fold", price.risk / 5))
        screen.say()
        screen.say(f"Call with {wording.range_line(calls)}")
    if result.equity is not None:
        _one_hand(result, price, result.equity)


def _one_hand(result: Call, price: Price, equity: float) -> None:
    screen.say(f"{f'{result.hand} has' if result.hand else 'You have'} {equity:.1%} equity.")
    screen.say()
    screen.say("The EV of the call, both ways:")
    for line in wording.ev_lines(price, equity):
        screen.say(line, "  ")
    if result.groups:
        _tupac(Tupac.of_groups(result.groups), equity, price)
    screen.say()
    margin = f"{100 * abs(equity - price.required_equity):.1f}"
    close = f" It is close: {margin} points of equity decide it." if result.close else ""
    if margin == "0.0":
        close = " A call and a fold are worth about the same."
    screen.say(f"Verdict: {result.verdict}.{close}")


def _tupac(working: Tupac, exact: float, price: Price) -> None:
    total = sum(group.combos for group in working.groups)
    screen.say()
    screen.say("TUPAC, the estimate to make at the table, with equities rounded to 5%:")
    screen.say(f"Tally up the {total:.4g} live combos.")
    for group in working.groups:
        equity = (
            ""
            if group.equity is None
            else f", our equity {group.equity:.1%}, say {group.rounded_equity:.0%}"
        )
        combos = f"{group.combos:.4g} combo{'' if group.combos == 1 else 's'}"
        screen.say(f"{group.name.capitalize()}: {combos}{equity}", "  ")
        if group.combos:
            screen.say(wording.spaced(group.hands), "    ")
    terms = []
    if working.pair_equity is None:
        screen.say("Pair: there are no crushing combos and flips to pair.")
    else:
        terms.append(f"{2 * working.pairs:.4g} x {100 * working.pair_equity:g}%")
        screen.say(f"Pair {working.pairs:.4g} that crush us with as many flips: {terms[0]}.")
    left = [(n, group) for n, group in zip(working.unpaired, working.groups, strict=True) if n]
    terms += [f"{n:.4g} x {group.rounded_equity:.0%}" for n, group in left]
    unpaired = ", ".join(f"{n:.4g} '{group.name}'" for n, group in left)
    screen.say(f"Analyse what is left unpaired: {unpaired or 'nothing'}.")
    screen.say(f"Combine: ({' + '.join(terms)}) / {total:.4g} = {working.estimate:.1%}")
    screen.say(_miss(working.estimate, exact, price), "  ")
    shares = [
        f"{g.combos / total:.0%} x {g.rounded_equity:.0%}" for g in working.groups if g.combos
    ]
    screen.say(f"Shorter, share x equity: {' + '.join(shares)} = {working.short_estimate:.1%}")
    screen.say(_miss(working.short_estimate, exact, price), "  ")


def _miss(estimate: float, exact: float, price: Price) -> str:
    off = f"{100 * (estimate - exact):+.1f} points from the exact {exact:.1%}"
    return f"{off}; it puts the EV at {amount(price.ev(estimate), '+')}"
