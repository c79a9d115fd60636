"""The sentences of `nash`. A function that returns a list gives one line for each item."""

import pushfold
from pushfold.api.nash.decisions import DecisionResult
from pushfold.api.nash.result import Nash
from pushfold.cli.show.seats import table_lines
from pushfold.ranges.formats import readable_text
from pushfold.ranges.range import describe_width
from pushfold.report import wording
from pushfold.spot.lines import joined

MODELS = {
    "chips": "in chips",
    "prizes": "with prizes",
    "bounties": "with bounties",
    "future": "with the next hands",
}
_RARE = 0.01  # of deals
_SAME = 5e-6  # a gain that would print as nothing


def the_spot(result: Nash) -> list[str]:
    """All that the answer takes as given, and which seat was asked about."""
    seats = result.seats
    seat = None if result.asked is None else result.decision(result.asked).seat
    lines = table_lines(seats, seat, result.blinds, result.payoffs)
    if opening := result.opening:
        opener = seats[opening.seat]
        did = "limps" if opening.bet == 1 else f"raises to {opening.bet:.4g} bb"
        hands = f"{_width(opening.percent, opening.ranking)}: {listed(opening.range)}"
        lines.append(f"{opener.label} ({opener.place}) {did} with {hands}")
    return [*lines, *result.habits]


def verdict(result: Nash, decision: DecisionResult, hand: str) -> str:
    frequency, gain = decision.frequency[hand], decision.gain[hand]
    (first, second), by = decision.actions, worth(result, decision.seat, abs(gain))
    start = f"{hand}, {titled(result, decision)}:"
    if result.opening and result.opening.seat == decision.seat and not result.opening.hands[hand]:
        start = f"{start} it is not in the opening range. If it were:"
    if decision.locked:
        better = wording.DOING[first if gain > 0 else second]
        return f"{start} locked at {frequency:.0%} {first}; {better} is better by {by}."
    if 0 < frequency < 1:
        percent = min(max(round(100 * frequency), 1), 99)
        return f"{start} {first} {percent}% of the time; the two actions earn the same."
    if abs(gain) < _SAME * (result.seats[decision.seat].big_blind_worth or 1):
        return f"{start} {first} or {second}; the two actions earn the same."
    if decision.choices != decision.actions:  # a call may be better than either
        than = "better" if frequency else "worse"
        return f"{start} all-in is {than} than folding, by {by}."
    best, other = (first, wording.DOING[second]) if frequency else (second, wording.DOING[first])
    if decision.moves_in:
        best, other = ("call by moving all-in", other) if frequency else (best, "moving all-in")
    return f"{start} {best}, by {by} over {other}."


def what_it_faces(result: Nash, decision: DecisionResult) -> list[str]:
    """The ranges that are all-in before it, or else those that would call it."""
    by_path = {(other.seat, other.faces): other for other in result.decisions}
    if faces := decision.faces:
        return [range_line(result, by_path[seat, faces[:n]]) for n, seat in enumerate(faces)]
    callers = [other for other in result.decisions if other.faces == (decision.seat,)]
    if len(callers) < 2:
        return [range_line(result, caller) for caller in callers]
    widths = (f"{result.seats[c.seat].label} {c.percent:.1f}%" for c in callers)
    return [f"It is called by {', '.join(widths)} of hands."]


def the_price(result: Nash, decision: DecisionResult, hand: str | None = None) -> list[str]:
    """What a call needs and what `hand` has, who covers whom, and the bounties to be won."""
    lines = [_moving_in(result, decision)] * decision.moves_in
    equity = _equity_of(result, decision, hand) if hand else None
    spare = decision.equity_to_spare(hand) if hand else None
    plain = decision.required_equity
    if equity and plain and spare is not None and (equity - plain) * spare <= 0:
        # The plain price leaves out what decides so close a hand.
        lines.append(
            f"{hand} has {equity:.1%} equity. It needs {equity - spare:.1%}, once split pots and "
            "the other seats' cards and calls are counted."
        )
    elif needs := decision.required_equities:
        shares = [f"{share:.1%} {MODELS[kind]}" for kind, share in needs.items()]
        line = f"a call needs {needs.get('chips', 0):.1%} equity."
        if result.unit == "prize":
            line = f"a call needs equity of {joined(shares)}."
        alone = not any(d.faces == (*decision.faces, decision.seat) for d in result.decisions)
        line = line.capitalize() if alone else f"If nobody else comes in, {line}"
        lines.append(line + ("" if equity is None else f" {hand} has {equity:.1%}."))
    if result.unit == "prize":
        lines += [_cover(result, decision)]
    return lines


def adjustment(result: Nash, decision: DecisionResult) -> list[str]:
    """How a range differs from the equilibrium, and what that wins and risks."""
    if decision.equilibrium_percent is None:
        return []
    lines = [f"At the equilibrium it is {decision.equilibrium_percent:.1f}%."]
    lines += _comings_and_goings(decision.joins, decision.leaves)
    if len(lines) > 1:
        wins, risks = (
            worth(result, decision.seat, 100 * max(amount or 0, 0))
            for amount in (decision.adjusting_wins, decision.adjusting_risks)
        )
        lines.append(
            f"In 100 hands, adjusting wins {wins}. It loses {risks} if the others in fact play "
            "the equilibrium."
        )
    return lines


def looking_ahead(decision: DecisionResult) -> list[str]:
    """How the next hands change a range."""
    if decision.icm_percent is None:
        return []
    changes = _comings_and_goings(decision.future_joins, decision.future_leaves)
    return [f"By plain ICM it is {decision.icm_percent:.1f}%.", *changes]


def _comings_and_goings(joins: tuple[str, ...] | None, leaves: tuple[str, ...] | None) -> list[str]:
    changes = (("Join", joins), ("Leave", leaves))
    return [f"{verb}: {wording.named_hands(hands)}" for verb, hands in changes if hands]


def change_of_play(decision: DecisionResult, hand: str) -> list[str]:
    """What the hand does without the pool's habits, or without the next hands, if that differs."""
    changes = {
        "At the equilibrium": (decision.leaves, decision.joins),
        "By plain ICM": (decision.future_leaves, decision.future_joins),
    }
    return [
        f"  {when}, {wording.DOING[action]} is the play."
        for when, sides in changes.items()
        for hands, action in zip(sides, decision.choices, strict=True)
        if hand in (hands or ())
    ]


def exploitability(result: Nash) -> str:
    unit = "bb" if result.unit == "bb" else "in prize money"
    within = f"Exploitability: {result.exploitability:.2g} {unit} a hand in the model."
    return f"{within} {result.error_note}".rstrip()


def rarity(result: Nash) -> list[str]:
    """The stated error holds for common decisions, so say if the one asked about is not."""
    if not result.asked or not result.real_game_error:
        return []
    reach = result.decision(result.asked).reach
    often = f"1 hand in {1 / reach:,.0f}" if reach > 1e-6 else "under 1 hand in a million"
    return [f"This spot is rare: {often}."] if reach < _RARE else []


def titled(result: Nash, decision: DecisionResult) -> str:
    """The title, with the seat's place if it is one of several: else `the_spot` gives that."""
    seat = result.seats[decision.seat]
    if len(result.seats) == 2 or result.asked:
        return decision.title
    return decision.title.replace(seat.label, f"{seat.label} ({seat.place})", 1)


def heading(result: Nash, decision: DecisionResult) -> str:
    pause = "," if result.opening and decision.faces else ""  # after "after its own raise"
    return f"{titled(result, decision)}{pause} {plays(decision)}:"


def plays(decision: DecisionResult) -> str:
    verb = "calls with" if decision.faces else "pushes"
    return f"{verb} {_width(decision.percent, decision.ranking)}"


def range_line(result: Nash, decision: DecisionResult) -> str:
    position = result.seats[decision.seat].label
    return f"{position} {plays(decision)}: {listed(decision.range)}"


def listed(range_text: str) -> str:
    return wording.spaced(readable_text(range_text))


def worth(result: Nash, seat: int, amount: float) -> str:
    """An amount in the result's unit. Money is also given as big blinds' worth to the seat."""
    if result.unit == "bb":
        return f"{_figure(amount)} bb"
    blind = result.seats[seat].big_blind_worth
    money = f"{_figure(amount)} in prize money"
    return f"{money} (worth {_figure(amount / blind)} bb)" if blind else money


def _figure(amount: float) -> str:
    return f"{amount:,.{0 if amount >= 1000 else 3 if amount >= 0.01 or not amount else 5}f}"


def _width(percent: float, ranking: str | None) -> str:
    return describe_width(round(13.26 * percent, 1), ranking)


def _equity_of(result: Nash, decision: DecisionResult, hand: str) -> float | None:
    pushes = (d for d in result.decisions if (d.seat,) == decision.faces and not d.faces)
    pusher = next(pushes, None)
    if pusher is None or not pusher.percent:
        return None
    return pushfold.showdown_equity(hand, pusher.range).players[0].equity


def _moving_in(result: Nash, decision: DecisionResult) -> str:
    seat = result.seats[decision.seat]
    return (
        f"Here a call means moving all {seat.stack:.4g} bb in, with seats still to act. "
        "A call that keeps chips behind is not priced."
    )


def _cover(result: Nash, decision: DecisionResult) -> str:
    """Of the seats that are all-in before the decision, or else of those still to act."""
    seats, own = result.seats, result.seats[decision.seat]
    callers = [other.seat for other in result.decisions if other.faces == (decision.seat,)]
    rivals = decision.all_in if decision.faces else (*decision.all_in, *callers)
    covered = [seats[n].label for n in rivals if n in own.covers]
    covering = [seats[n].label for n in rivals if decision.seat in seats[n].covers]
    parts = [f"covers {joined(covered)}"] if covered else []
    parts += [f"is covered by {joined(covering)}"] if covering else []
    line = f"{own.label} {', and '.join(parts)}." if parts else ""
    if covered and covered == covering:
        line = f"{joined([own.label, *covered])} cover each other."
    for knockout in result.knockouts:
        if knockout.winner == decision.seat and knockout.loser in rivals:
            line += (
                f" {seats[knockout.loser].label}'s bounty of {wording.amount(knockout.bounty)}"
                f" is worth {knockout.big_blinds:,.1f} bb."
            )
    return line
