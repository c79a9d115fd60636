"""What the commands that work out one price, equity or range print."""

from collections.abc import Sequence

import numpy as np

from pushfold.api.bluffs import Bluff
from pushfold.api.breakeven import BreakEven, Working
from pushfold.api.calls import Call
from pushfold.api.equity import Equity
from pushfold.api.icm import Icm
from pushfold.api.ranges import HandRange, read_range
from pushfold.cards import HANDS
from pushfold.cli import screen
from pushfold.pricing.calling import Price
from pushfold.pricing.first_in import FirstIn, stored_range
from pushfold.pricing.tupac import Tupac
from pushfold.ranges.formats import hands_text, readable_text
from pushfold.ranges.range import describe_width
from pushfold.report import price_wording as words
from pushfold.report import wording
from pushfold.report.drawing.cells import action_grid, equity_grid, gain_grid, stack_grid
from pushfold.report.price_wording import bet_line
from pushfold.report.wording import amount
from pushfold.spot.positions import positions_at, seat_named, spelled
from pushfold.study.sets.pool_tables import USUAL_STACK

_LONGEST_NAME = 28


def show_breakeven(result: BreakEven) -> None:
    push = FirstIn(
        stored_range(result.call_range, result.ranking),
        result.blinds,
        result.players,
        seat_named(positions_at(result.players), result.seat),
        stored_range(result.overcall_range, result.overcall_ranking),
        result.pool or "",
    )
    screen.say(f"{words.pusher_line(push)} {words.game_line(push)}")
    screen.say(words.caller_line(push))
    if push.overcaller:
        screen.say(words.overcaller_line(push))
    screen.say()
    rows = result.hands.values()
    if result.working:
        _one_hand(result, result.working, push)
    elif pushed := stored_range(result.push_range):
        title = f"Push less fold at {result.stack:g} bb, in big blinds"
        screen.numbers(gain_grid(np.array([row.gain_bb for row in rows]), title))
        screen.say()
        screen.say(f"Push {wording.range_line(pushed)}")
    else:
        screen.numbers(stack_grid(result._table))
        screen.say()
        screen.say("Pushing beats folding up to the stack under each hand.")
    _adjustment(result, f"At {result.stack or USUAL_STACK:g} bb the equilibrium pushes")
    screen.notes(result.notes)


def _adjustment(result: BreakEven | Call, start: str) -> None:
    if result.adjusting_wins is not None and result.adjusting_risks is not None:
        amounts = (
            f"{100 * max(x, 0):.2f} bb" for x in (result.adjusting_wins, result.adjusting_risks)
        )
        screen.say(f"{start} {result.equilibrium_percent:.1f}%. {wording.adjusting_line(*amounts)}")


def _one_hand(result: BreakEven, working: Working, push: FirstIn) -> None:
    ((name, row),) = result.hands.items()
    screen.say(f"With {name}:")
    screen.table(_chances(working, push), "<>")
    screen.say(f"At {round(working.stack, 2):g} bb:")
    parts = {"The big blind folds" if push.behind == 1 else "They all fold": working.steal_bb}
    if working.win_bb is None or working.lose_bb is None:
        parts["You are called"] = working.called_bb
    else:
        parts |= {"It calls and you win": working.win_bb, "It calls and you lose": working.lose_bb}
    parts |= {"EV of the push": working.push_bb, "EV of the fold": working.fold_bb}
    screen.table([(label, f"{round(ev, 3) + 0.0:+.3f} bb") for label, ev in parts.items()], "<>")
    if working.gain_fixed_bb is not None and working.gain_per_bb is not None:
        screen.say("At any stack S, push less fold is:")
        screen.say(words.gain_formula(working.gain_fixed_bb, working.gain_per_bb), "  ")
    screen.say()
    if row.gain_bb is not None:
        action = "push" if row.gain_bb > 0 else "fold"
        screen.say(
            f"At {working.stack:g} bb, {action} {name}: push less fold is {row.gain_bb:+.3f} bb."
        )
    screen.say(f"Pushing {name} beats folding {words.depth_words(push, row.break_even_bb)}.")


def _chances(working: Working, push: FirstIn) -> list[tuple[str, str]]:
    called = working.call_probability
    rows = [("Calling combos, of 1,225", f"{working.call_combos:.6g}")]
    if push.behind == 1:
        rows.append(("F, the chance of a fold", f"{1 - called:.2%}"))
        rows.append(("C, the chance of a call", f"{called:.2%}"))
    else:
        more = working.overcall_probability or 0.0
        rows.append(("F, they all fold", f"{1 - called:.2%}"))
        rows.append(("One calls", f"{called - more:.2%}"))
        rows.append(("Two or more call", f"{more:.2%}"))
    if working.equity is not None:
        rows.append(("W, your equity when called", f"{working.equity:.2%}"))
    return rows


def show_range(result: HandRange) -> None:
    if result.formatted is not None:  # alone, so that it can be piped to a file or the clipboard
        print(result.formatted)
        return
    screen.membership(
        action_grid(np.array([result.hands.get(hand, 0.0) for hand in HANDS]), ("in", "out"))
    )
    screen.say()
    screen.say(describe_width(result.combos, result.ranking))
    print(readable_text(result.text))


def show_equity(result: Equity) -> None:
    where = f"Board {result.board}" if result.board else "Before the flop"
    dead = f", dead {result.dead}" if result.dead else ""
    screen.say(f"{where}{dead}. {'Exact' if result.exact else 'Sampled'}.")
    rows = [["", "Player", "Equity", "Wins alone", "Ties", "" if result.exact else "Std error"]]
    for number, player in enumerate(result.players, 1):
        text = readable_text(player.range)
        name = text if len(text) <= _LONGEST_NAME else f"{text[: _LONGEST_NAME - 3]}..."
        shares = (f"{share:.2%}" for share in (player.equity, player.win, player.tie))
        error = "" if player.std_error is None else f"{player.std_error:.2%}"
        rows.append([str(number), name, *shares, error])
    screen.table(rows, "><>>>>")
    screen.say("Equity is the share of the pot: all of it for a win, and a part for a tie.")
    for number, player in enumerate(result.players, 1):
        if len(player.hands) > 1 or player.ranking:
            screen.say()
            width = describe_width(read_range(player.range).combos, player.ranking)
            text = hands_text(readable_text(player.range))
            screen.say(f"Player {number} holds {width}: {text}")
            screen.numbers(
                equity_grid(np.array([player.hands.get(hand, np.nan) for hand in HANDS]))
            )


def show_call(result: Call) -> None:
    price = Price(result.risk, result.reward)
    faced = (result.pot, result.bet, result.stacks, result.blinds, result.unit)
    screen.say(bet_line(*faced, result.posted, result.risk, result.rake))
    if (against := stored_range(result.against, result.ranking)) and result.pool:
        screen.say(f"{result.pool} Here it pushes {against.percent:.1f}% of hands.")
    elif against:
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
        _one_call(result, price, result.equity)
    _adjustment(result, "The equilibrium calls with")


def _one_call(result: Call, price: Price, equity: float) -> None:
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
            screen.say(hands_text(group.hands), "    ")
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


def show_bluff(result: Bluff) -> None:
    screen.say(
        f"A bet of {amount(result.bet)} into {amount(result.pot)}, from a sure winner or air, "
        "against a hand that beats only air."
    )
    if result.value is not None:
        screen.say(f"Of the bettor's hands, {result.value:.1%} win.")
    rows = [("Bluffs, of the bets", f"{result.bluff_share:.1%}")]
    if result.bluff_frequency is not None:
        rows.append(("Bluffs, of all hands", f"{result.bluff_frequency:.1%}"))
    if result.bluff_combos is not None and result.value_combos is not None:
        label = f"Bluffs to {amount(result.value_combos)} value combos"
        rows.append((label, amount(result.bluff_combos)))
    rows.append(("The defender folds", f"{result.fold_frequency:.1%}"))
    rows.append(("The defender calls", f"{result.call_frequency:.1%}"))
    if result.bettor_gain is not None:
        rows.append(("Gain over checking down", amount(result.bettor_gain, "+")))
    screen.table(rows, "<>")
    if result.short_of_air:
        screen.say("There is too little air to balance: all of it bluffs, and the defender folds.")
    if tried := result.tried:
        screen.say(f"Bluffing {tried.bluffs:.1%} of all hands gains, against a defender who:")
        gains = {
            "always folds": tried.always_folds,
            "always calls": tried.always_calls,
            "picks the better": tried.best_response,
        }
        screen.table([(label, amount(gain, "+")) for label, gain in gains.items()], "<>")


def show_icm(result: Icm) -> None:
    pool = sum(result.payouts) + result.bounty_pool
    columns = {
        "Stack": list(map(amount, result.stacks)),
        "Of the chips": _shares(result.chip_shares),
    }
    if result.positions:
        both = zip(result.equities, result.icm_equities, strict=True)
        columns = {"Seat": list(map(spelled, result.positions)), **columns}
        columns |= {"By ICM": _money(result.icm_equities), "Looking ahead": _money(result.equities)}
        columns["Change"] = [f"{ahead / plain - 1:+.1%}" for ahead, plain in both]
    elif result.bounties:
        both = zip(result.equities, result.bounty_equities, strict=True)
        columns["Prize equity"] = _money([equity - bounties for equity, bounties in both])
        columns["Bounty equity"] = _money(result.bounty_equities)
        columns["Together"] = _money(result.equities)
    else:
        columns["Prize equity"] = _money(result.equities)
    columns["Of the pool"] = _shares([equity / pool for equity in result.equities])
    screen.say(result.description)
    screen.table([tuple(columns), *zip(*columns.values(), strict=True)], ">" * len(columns))
    if deal := result.deal:
        screen.say()
        screen.say(
            "A deal" + f", with {amount(deal.keep)} left to play for" * bool(deal.keep) + ":"
        )
        rows = zip(columns["Stack"], _money(deal.icm), _money(deal.chips), strict=True)
        screen.table([("Stack", "By ICM", "By chips"), *rows], ">>>")
    screen.notes(result.notes)


def _money(column: Sequence[float]) -> list[str]:
    """A column has one count of decimals, so that its points line up."""
    decimals = 2 if max(column) >= 1 else 4
    return [f"{money:,.{decimals}f}" for money in column]


def _shares(column: Sequence[float]) -> list[str]:
    decimals = 2 if min(column) >= 0.001 else 4
    return [f"{share:.{decimals}%}" for share in column]
