"""The working behind an answer of `nash` or `preflop`: prices, EVs, checks and notes."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

import pushfold
from pushfold.api.answer import Answer
from pushfold.api.nash import Nash
from pushfold.api.preflop import Preflop
from pushfold.cards import HANDS
from pushfold.cli import screen
from pushfold.notes import Caveat, sentences, worded
from pushfold.ranges.range import Range
from pushfold.report import wording
from pushfold.report.advice import baselines, changes, worth_text
from pushfold.spot.accuracy import COMMON, error_note, moves_in
from pushfold.spot.lines import joined
from pushfold.spot.nodes import Node, nodes_of
from pushfold.spot.payoffs.bounties import knockouts
from pushfold.spot.positions import spelled
from pushfold.spot.solution import CallPrice, Engine

_MODELS = {
    "chips": "in chips",
    "prizes": "with prizes",
    "bounties": "with bounties",
    "future": "with the next hands",
}
_WORST = 8  # decisions


def callers(node: Node) -> str:
    """Of an all-in, in all-in or fold."""
    behind = [each for each in nodes_of(node.solution) if each.decision.faces == (node.seat,)]
    widths = joined([f"{n.decision.position} with {n.entry(1).percent:.1f}%" for n in behind])
    return f"An all-in is called by {widths} of hands." * bool(behind)


def moving_in(node: Node) -> str:
    if node.solution.engine is Engine.PREFLOP or not moves_in(
        node.spot, node.seat, node.decision.faces
    ):
        return ""
    return f"Here a call means moving all {node.spot.table.stacks[node.seat]:.4g} bb in."


def adjustment(node: Node) -> Iterator[str]:
    """How habits and later hands change the ranges, and what adjusting wins and risks."""
    for when, other in baselines(node).items():
        shares = zip(other.plays[1:], other.shares[1:], strict=True)
        changed = changes(node, other)
        yield sentences(f"{when}: {joined([f'{p.label} {x:.1%}' for p, x in shares])}.", changed)
        if (changed or node.solution.against_pool) and other == node.at_equilibrium:
            yield wins_and_risks(node)


def wins_and_risks(node: Node) -> str:
    adjusting = node.solution.adjustment
    if not adjusting or adjusting.wins is None or adjusting.risks is None:
        return ""
    amounts = (by[node.number] for by in (adjusting.wins, adjusting.risks))
    return wording.adjusting_line(*(worth_text(node, 100 * max(each, 0)) for each in amounts))


def price(answer: Answer, node: Node) -> Iterator[str]:
    """What a call needs and what the hand has, who covers whom, and the bounties to be won."""
    yield from (moving_in(node), callers(node) * (not node.decision.faces and not answer.hand))
    if prices := node.solution.prices and node.solution.prices[node.number]:
        yield _needs(node, prices, answer.hand)
    if node.spot.payoffs.kind != "chips":
        yield _cover(answer, node)


def _needs(node: Node, prices: Mapping[str, CallPrice], hand: str | None) -> str:
    equity, own = None, prices.get(node.spot.payoffs.kind)
    pushed = node.entries[-1].hands if node.decision.faces else np.zeros(169)
    if hand and pushed.any():
        equity = pushfold.showdown_equity(hand, Range.of_hands(pushed).text).players[0].equity
    if hand and equity and own:
        spare = node.values[1, HANDS.index(hand)] / own.swing
        if (equity - own.required_equity) * spare <= 0:  # the plain price cannot decide this hand
            return (
                f"{hand} has {equity:.1%} equity. It needs {equity - spare:.1%}, once split pots "
                "and the other seats' cards and calls are counted."
            )
    needs = joined([f"{each.required_equity:.1%} {_MODELS[kind]}" for kind, each in prices.items()])
    needs = f"equity of {needs}"
    if node.spot.payoffs.kind == "chips":
        needs = f"{prices['chips'].required_equity:.1%} equity"
    crowd = (*node.decision.faces, node.seat)
    is_last = all(other.faces != crowd for other in node.solution.decisions)
    start = "A call" if is_last else "If nobody else comes in, a call"
    return sentences(f"{start} needs {needs}.", equity is not None and f"{hand} has {equity:.1%}.")


def _cover(answer: Answer, node: Node) -> str:
    """Of the seats that have come in, or else of those still to act."""
    seats, at = answer.seats, node.spot.table.listed_at
    faced = node.decision.all_in if node.decision.faces else set(node.betting.playing) - {node.seat}
    seat, own, rivals = at(node.seat), seats[at(node.seat)], sorted(map(at, faced))
    covered = [seats[n].label for n in rivals if n in own.covers]
    covering = [seats[n].label for n in rivals if seat in seats[n].covers]
    parts = [f"covers {joined(covered)}"] * bool(covered)
    parts += [f"is covered by {joined(covering)}"] * bool(covering)
    line = f"{own.label} {', and '.join(parts)}." * bool(parts)
    if covered and covered == covering:
        line = f"{joined([own.label, *covered])} cover each other."
    bounties = (
        f"{seats[k.loser].label}'s bounty of {wording.amount(k.bounty)} is worth "
        f"{k.big_blinds:,.1f} bb."
        for k in answer.knockouts
        if k.winner == seat and k.loser in rivals
    )
    return sentences(line, *bounties)


def calls(answer: Answer) -> None:
    """For a whole table: in all-in or fold each call of one all-in, and what bounties are worth."""
    solution, spot = answer._solution, answer._solution.spot
    nodes = nodes_of(solution) if solution.engine is Engine.NASH else ()
    found = {(n.decision.faces[0], n.seat): n for n in nodes if len(n.decision.faces) == 1}
    widths = {pair: node.percents[1] for pair, node in found.items()}
    _by_pair(answer, "Calls against one all-in, in percent of hands:", "Against", widths)
    for kind, words in (
        _MODELS.items() if spot.payoffs.kind != "chips" and answer._question.explain else ()
    ):
        prices = {pair: solution.prices[node.number].get(kind) for pair, node in found.items()}
        needs = {pair: 100 * each.required_equity for pair, each in prices.items() if each}
        _by_pair(answer, f"The equity that they need {words}, in percent:", "Against", needs)
    first_in = spot.opening.seat if spot.opening else 0
    every = knockouts(spot.payoffs, spot.stacks, spot.table.all_in_bets)
    still_in = (k for k in every if min(k.loser, k.winner) >= first_in)
    title = "What each bounty is worth to a seat that covers it, in big blinds:"
    _by_pair(answer, title, "Bounty on", {(k.loser, k.winner): k.big_blinds for k in still_in})


def _by_pair(
    answer: Answer, title: str, corner: str, values: Mapping[tuple[int, int], float]
) -> None:
    """`values` is by the seats of its row and its column."""
    if not values:
        return
    names, opening = answer._solution.spot.table.positions, answer._solution.spot.opening
    down, across = (sorted({pair[side] for pair in values}) for side in (0, 1))
    if opening:  # the opener acts last
        across.sort(key=opening.seat.__eq__)
    rows = [
        [names[row], *(f"{values[row, n]:5.1f}" if (row, n) in values else "" for n in across)]
        for row in down
    ]
    _table(title, [[corner, *(names[n] for n in across)], *rows])


def checks(answer: Answer) -> None:
    """After `verify`: each decision's error."""
    unit = "bb" if answer.unit == "bb" else "prize money"
    if isinstance(answer, Preflop):
        judged = [row for row in answer.decisions if row.judged_gain is not None]
        rows = [
            [spelled(d.name), f"{d.reach:.1%}", f"{d.judged_gain:.4f}", f"{d.dealt_gain_rms:.4f}"]
            for d in sorted(judged, key=lambda row: -(row.judged_gain or 0))[:_WORST]
        ]
        title = f"With the flops solved again, the worst of {len(judged)} decisions, in {unit}:"
        _table(title, [["Decision", "Reached", "Best response gains", "Gains out by"], *rows])
        return
    assert isinstance(answer, Nash)
    rows = [
        [spelled(d.name), f"{d.reach:.1%}", f"{mean:+.4f}", f"{d.dealt_gain_std_error:.4f}"]
        for d in answer.decisions
        if answer.asked in (None, d.name)
        if (mean := d.dealt_gain_error) is not None and d.dealt_gain_std_error is not None
    ]
    if not rows:
        screen.say("No gains were checked: too few deals came to a hand at the edge of a range.")
        return
    title = f"Claimed less dealt gain, for the hands at the edge of each range, in {unit}:"
    _table(title, [["Decision", "Reached", "Error", "Std error"], *rows])
    screen.say("Chance alone gives up to 2 or 3 standard errors. More --deals make them smaller.")


def seats(answer: Answer, with_exploitability: bool) -> None:
    """Each seat's stack and EV, with whatever else is known of it."""
    what, in_chips = "Worth" if answer.knockouts else "Prize", answer.unit == "bb"
    rows = []
    for seat in answer.seats:
        figures = {
            "1 bb is": None if in_chips else seat.big_blind_worth or 0,
            f"{what} before": seat.equity_before,
            "After, by ICM": seat.icm_ev,
            "EV, bb"
            if in_chips
            else "Looking ahead"
            if seat.icm_ev is not None
            else f"{what} after": seat.ev,
            "Over equilibrium": seat.equilibrium_ev and seat.ev - seat.equilibrium_ev,
            "By adjusting": seat.adjusting_wins,
            "At risk": seat.adjusting_risks,
            "Dealt": seat.dealt_ev,
            "Gap": seat.dealt_ev and seat.dealt_ev - seat.ev,
            "Std error": seat.dealt_std_error,
            "Best response gains": getattr(seat, "judged_gain", None),
        }
        signed = {"Over equilibrium", "By adjusting", "Gap", *["EV, bb", "Dealt"] * in_chips}
        known = {k: f"{x:{'+' * (k in signed)}z.4f}" for k, x in figures.items() if x is not None}
        rows.append({"Seat": seat.label, "Stack": f"{seat.stack:.4g}", **known})
    _table("", [[*rows[0]], *([*row.values()] for row in rows)])
    if answer.seats[0].adjusting_wins is not None:
        screen.say(
            "For each hand dealt: 'Over equilibrium' is against the game of best play, 'By "
            "adjusting' against keeping the seat's own ranges as they were, and 'At risk' is what "
            "the new ones lose if the others play the equilibrium."
        )
    if with_exploitability:
        unit = "bb" if in_chips else "in prize money"
        judged = answer.judged_exploitability if isinstance(answer, Preflop) else None
        end = "." if judged is None else f", and {judged:.2g} with the flops solved again."
        screen.say(f"Exploitability: {answer.exploitability:.2g} {unit} a hand in the model{end}")


def notes(answer: Answer) -> tuple[str, ...]:
    """The stated error holds for common decisions, so they say if the one asked about is not."""
    solution, found = answer._solution, []
    if answer._asked is not None and (node := nodes_of(solution)[answer._asked]).reach < COMMON:
        rare = Caveat.RARE(1 / node.reach) if node.reach > 1e-5 else Caveat.VERY_RARE()
        found += [rare] * bool(node.error)
    found += [error_note(solution.spot)] * (solution.engine is Engine.NASH)
    return worded(filter(None, (*found, *solution.notes, solution.shortfall)))


def _table(title: str, rows: Sequence[Sequence[str]]) -> None:
    screen.say()
    screen.say_each([title])
    screen.table(rows, "<" + ">" * (len(rows[0]) - 1))
