"""What `preflop` prints: one hand, one decision, or the whole table."""

from dataclasses import replace

from pushfold.api.preflop.result import Preflop
from pushfold.cli import screen
from pushfold.cli.show.actions import lettered_grid
from pushfold.cli.show.seats import seat_table, table_lines
from pushfold.report import round_wording, wording
from pushfold.spot.positions import spelled

_COMMON = 0.02  # heads-up, a rarer decision is shown only if it is asked for
_RARE = 0.01
_WORST = 8  # decisions


def show(result: Preflop) -> None:
    solved, asked = result._round, result._question.asked
    shown = [n for n in range(len(solved.decisions)) if not solved.betting(n).entered]
    if asked is not None:
        shown = [solved.numbers[asked]]
    elif len(result.seats) == 2:
        shown = [n for n, row in enumerate(result.decisions) if row.reach >= _COMMON]
    seat = None if asked is None else solved.decisions[shown[0]].seat
    spot = [*table_lines(result.seats, seat, result.blinds, result.payoffs), *result.habits]
    so_far = round_wording.ranges_so_far(solved, shown[0]) if asked else []
    if result.hand:
        _say([round_wording.advice(solved, number, result.hand) for number in shown])
        _say([*so_far, *spot])
    else:
        _say([f"The best play, {len(result.seats)} seats. {spot[0]}", *spot[1:], *so_far])
    for number in shown if not result.hand or result.decisions[0].formatted else ():
        _ranges(result, number)
        if not result.hand and (asked is not None or len(result.seats) == 2):
            _grid(result, number)
    verified = result.judged_exploitability is not None
    if verified:
        _verdict(result)
    if verified or (not result.hand and asked is None):
        _seats(result)
    if asked is None:
        screen.say("To see any one decision, add --seat, and --after for what has happened.")
    screen.notes([*_rarity(result, shown[0]), *result.notes])


def _ranges(result: Preflop, number: int) -> None:
    row, lines = result.decisions[number], round_wording.action_lines(result._round, number)
    held = sum(row.percent)
    screen.say()
    screen.say(
        row.title + f", of the {held:.1f}% of hands that come this way" * (held < 99.95) + ":"
    )
    for place, (words, share, hands) in enumerate(lines):
        if not place or not share:
            screen.say(f"{words} {share:.1%}", "  ")
        elif row.formatted:
            print(f"  {words} {share:.1%}:\n    {row.formatted[place]}")  # unwrapped, to be copied
        else:
            screen.say(f"{words} {share:.1%}: {hands}", "  ")
        if row.icm_percent and row.future_joins:
            was, joins = (
                row.icm_percent[place] / max(sum(row.icm_percent), 1e-9),
                row.future_joins[place],
            )
            joined = f" Join: {wording.named_hands(joins)}" if joins else ""
            screen.say(f"By plain ICM {was:.1%}.{joined}", "    ")


def _grid(result: Preflop, number: int) -> None:
    grid = lettered_grid(result._round, number)
    title = f"{grid.legend_title}. A hand that mixes has its commonest play first"
    screen.say()
    screen.numbers(replace(grid, legend_title=title))


def _verdict(result: Preflop) -> None:
    judged = [row for row in result.decisions if row.judged_gain is not None]
    worst = sorted(judged, key=lambda row: -(row.judged_gain or 0))[:_WORST]
    unit = "bb" if result.unit == "bb" else "prize money"
    rows = [
        [
            spelled(row.name),
            f"{row.reach:.1%}",
            f"{row.judged_gain:.4f}",
            f"{row.dealt_gain_rms:.4f}",
        ]
        for row in worst
    ]
    screen.say()
    screen.say(f"With the flops solved again, the worst of {len(judged)} decisions, in {unit}:")
    screen.table([["Decision", "Reached", "Best response gains", "Gains out by"], *rows], "<>>>")


def _seats(result: Preflop) -> None:
    more = {}
    if result.judged_exploitability is not None:
        more["Dealt"] = [seat.dealt_ev for seat in result.seats]
        more["Best response gains"] = [seat.judged_gain for seat in result.seats]
    seat_table(result.seats, result.unit, bool(result.knockouts), more)
    unit = "bb" if result.unit == "bb" else "in prize money"
    judged = result.judged_exploitability
    ending = "." if judged is None else f", and {judged:.2g} with the flops solved again."
    screen.say(f"Exploitability: {result.exploitability:.2g} {unit} a hand in the model{ending}")


def _rarity(result: Preflop, number: int) -> list[str]:
    reach = result.decisions[number].reach
    often = f"1 hand in {1 / reach:,.0f}" if reach > 1e-5 else "under 1 hand in 100,000"
    return [f"This spot is rare: {often}."] if result.asked and reach < _RARE else []


def _say(lines: list[str]) -> None:
    for line in lines:
        screen.say(line)
