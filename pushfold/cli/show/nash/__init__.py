"""What `nash` prints: one hand, one decision, or the whole table."""

import numpy as np

from pushfold.api.nash.decisions import DecisionResult
from pushfold.api.nash.result import Nash
from pushfold.cli import screen
from pushfold.cli.show.nash import sentences, tables
from pushfold.report import wording
from pushfold.report.drawing.cells import action_grid, gain_grid


def show(result: Nash) -> None:
    if not result.at_stake:
        _say(sentences.the_spot(result))
        screen.notes(result.notes)
        return
    one_by_one = len(result.seats) == 2 or result.asked is not None
    shown = [decision for decision in result.decisions if one_by_one or not decision.faces]
    if result.asked is not None:
        shown = [result.decision(result.asked)]
    if result.hand:
        _one_hand(result, shown, result.hand)
    else:
        _ranges(result, shown, in_full=one_by_one)
    if not result.decisions:
        screen.say("Posting leaves nobody a decision.")
    verified = result.seats[0].dealt_ev is not None
    if verified:
        tables.gain_errors(result, shown if result.asked else result.decisions)
    notes = result.notes
    if verified or not result.hand:
        tables.seats(result)
        screen.say(sentences.exploitability(result))
        notes = tuple(note for note in notes if note != result.error_note)
    screen.notes([*sentences.rarity(result), *notes])
    if result.preflop_command:
        screen.say("A raise or a call may do better here. For the best play, run:")
        screen.command(result.preflop_command)


def _one_hand(result: Nash, shown: list[DecisionResult], hand: str) -> None:
    """The verdict comes first, then why, then the spot."""
    for decision in shown:
        _say([sentences.verdict(result, decision, hand), *sentences.change_of_play(decision, hand)])
    if len(shown) == 1:
        _say(sentences.what_it_faces(result, shown[0]))
        _say(sentences.the_price(result, shown[0], hand))
    elif len(result.seats) == 2:
        for decision in shown:
            screen.say(sentences.range_line(result, decision))
    _say(sentences.the_spot(result))
    for decision in shown:
        if decision.formatted is not None:
            screen.say(sentences.heading(result, decision))
            print(f"  {decision.formatted}")


def _ranges(result: Nash, shown: list[DecisionResult], in_full: bool) -> None:
    kind = "Best response" if result.habits else "Nash equilibrium"
    first, *rest = sentences.the_spot(result)
    _say([f"{kind}, {len(result.seats)} seats. {first}", *rest])
    for decision in shown:
        screen.say()
        screen.say(sentences.heading(result, decision))
        if decision.formatted is None:
            screen.say(sentences.listed(decision.range), "  ")
        else:
            print(f"  {decision.formatted}")  # never wrapped: it is there to be copied
        _say([*sentences.adjustment(result, decision), *sentences.looking_ahead(decision)])
        if in_full:
            _say(sentences.what_it_faces(result, decision) if len(shown) == 1 else [])
            _say(sentences.the_price(result, decision))
            _grids(result, decision)
    if not in_full:
        tables.calls(result)
        tables.knockouts(result)
        screen.say("To see any one decision, add --seat, and --facing for a call or an overcall.")


def _grids(result: Nash, decision: DecisionResult) -> None:
    frequencies, gains = (np.array([*by.values()]) for by in (decision.frequency, decision.gain))
    if result.opening and result.opening.seat == decision.seat:
        opened = np.array([*result.opening.hands.values()]) > 0
        frequencies, gains = frequencies * opened, np.where(opened, gains, np.nan)
    screen.say()
    screen.membership(action_grid(frequencies, decision.choices))
    screen.say()
    title, clear_gain = " less ".join(decision.actions).capitalize(), 1.0
    if result.unit == "bb":
        title += ", bb"
    elif worth := result.seats[decision.seat].big_blind_worth:
        title += f", in big blinds' worth (1 bb is {wording.amount(worth)} in prize money)"
        gains /= worth
    else:
        title += ", in prize money"
        clear_gain = sum(seat.ev for seat in result.seats) / 100
    screen.numbers(gain_grid(gains, title, clear_gain))


def _say(lines: list[str]) -> None:
    for line in lines:
        screen.say(line)
