"""The tables of `nash`."""

from collections.abc import Mapping, Sequence

from pushfold.api.nash.decisions import DecisionResult
from pushfold.api.nash.result import Nash
from pushfold.cli import screen
from pushfold.cli.show.nash.sentences import MODELS
from pushfold.cli.show.seats import Column, seat_table
from pushfold.spot.positions import spelled


def calls(result: Nash) -> None:
    found = {(d.faces[0], d.seat): d for d in result.decisions if len(d.faces) == 1}
    widths = {pair: decision.percent for pair, decision in found.items()}
    _by_pair(result, "Calls against one all-in, in percent of hands:", "Against", widths)
    for kind, words in MODELS.items() if result.unit == "prize" else ():
        needs = {pair: d.required_equities.get(kind) for pair, d in found.items()}
        percents = {pair: 100 * share for pair, share in needs.items() if share is not None}
        _by_pair(result, f"The equity that they need {words}, in percent:", "Against", percents)


def knockouts(result: Nash) -> None:
    first_in = result.opening.seat if result.opening else 0
    still_in = (k for k in result.knockouts if min(k.loser, k.winner) >= first_in)
    worth = {(k.loser, k.winner): k.big_blinds for k in still_in}
    title = "What each bounty is worth to a seat that covers it, in big blinds:"
    _by_pair(result, title, "Bounty on", worth)


def gain_errors(result: Nash, decisions: Sequence[DecisionResult]) -> None:
    unit = "bb" if result.unit == "bb" else "prize money"
    rows = [
        [spelled(d.name), f"{d.reach:.1%}", f"{mean:+.4f}", f"{d.dealt_gain_std_error:.4f}"]
        for d in decisions
        if (mean := d.dealt_gain_error) is not None and d.dealt_gain_std_error is not None
    ]
    screen.say()
    if not rows:
        screen.say("No gains were checked: too few deals came to a hand at the edge of a range.")
        return
    screen.say(f"Claimed less dealt gain, for the hands at the edge of each range, in {unit}:")
    screen.table([["Decision", "Reached", "Error", "Std error"], *rows], "<>>>")
    screen.say("Chance alone gives up to 2 or 3 standard errors. More --deals make them smaller.")


def seats(result: Nash) -> None:
    seats, more = result.seats, dict[str, Column]()
    if result.habits:
        more["Over equilibrium"] = [seat.ev - (seat.equilibrium_ev or 0) for seat in seats]
        more["By adjusting"] = [seat.adjusting_wins for seat in seats]
        more["At risk"] = [seat.adjusting_risks for seat in seats]
    if seats[0].dealt_ev is not None:
        more["Dealt"] = [seat.dealt_ev for seat in seats]
        more["Gap"] = [(seat.dealt_ev or 0) - seat.ev for seat in seats]
        more["Std error"] = [seat.dealt_std_error for seat in seats]
    seat_table(seats, result.unit, bool(result.knockouts), more)
    if result.habits:
        screen.say(
            "For each hand dealt: 'Over equilibrium' is against the game with no lock, 'By "
            "adjusting' against keeping the seat's own ranges as they were, and 'At risk' is what "
            "the new ones lose if the others play the equilibrium."
        )


def _by_pair(
    result: Nash, title: str, corner: str, values: Mapping[tuple[int, int], float]
) -> None:
    """`values` is by the seats of its row and its column."""
    if not values:
        return
    names = [seat.label for seat in result.seats]
    down, across = (sorted({pair[side] for pair in values}) for side in (0, 1))
    if result.opening:  # the opener acts last
        across.sort(key=result.opening.seat.__eq__)
    rows = [
        [names[row], *(f"{values[row, n]:5.1f}" if (row, n) in values else "" for n in across)]
        for row in down
    ]
    screen.say()
    screen.say(title)
    screen.table([[corner, *(names[n] for n in across)], *rows], "<" + ">" * len(across))
