"""The notes under a chart that say which game it is, and how far to trust it."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from pushfold.notes import ERRORS, Caveat, Note, sentences, worded
from pushfold.ranges.formats import hands_text
from pushfold.ranges.range import Range
from pushfold.report import wording
from pushfold.report.prize_wording import stakes_by_sentence, stakes_sentences
from pushfold.spot.accuracy import (
    is_past_push_fold,
    is_too_deep,
    real_game_error,
)
from pushfold.spot.decisions import Decision, Kind
from pushfold.spot.nodes import nodes_of
from pushfold.spot.payoffs.bounties import knockouts
from pushfold.spot.solution import SPECK, Engine, Solution
from pushfold.spot.spot import Opening, Spot
from pushfold.study.sets.results import SETTLED, NashSeries
from pushfold.study.sets.setting import Setting, Swept

Footnote = tuple[str, str]  # a label and its text

SIDES = "Suited is above the pairs, offsuit below."


def bounty_in_blinds(spot: Spot, decision: Decision) -> float:
    """What knocking out the seats that it faces, and covers, adds to the pot."""
    if not decision.all_in:
        return 0.0
    return sum(
        knockout.big_blinds
        for knockout in knockouts(spot.payoffs, spot.stacks, spot.table.all_in_bets)
        if knockout.winner == decision.seat and knockout.loser in decision.all_in
    )


def _stacks_sentence(setting: Setting) -> str:
    if setting.others is None:
        if setting.players == 2:
            return wording.EFFECTIVE_STACK
        return "Stacks are equal, before posting."
    whose = "Yours" if setting.swept is Swept.OWN else "The pusher's"
    return f"{whose} is the one short stack. The others have {setting.others:g} bb, before posting."


def seats_sentence(positions: Sequence[str]) -> str:
    if len(positions) == 2:
        return ""
    return f"{positions[0]} acts first."


def opening_sentence(positions: Sequence[str], opening: Opening, name: str = "") -> str:
    hands = Range.of_hands(np.array(opening.weights))
    action = wording.opening_words(opening)
    who = positions[opening.seat] + (f" ({name})" if name else "")
    return f"{who} {action} with {hands.percent:.1f}%: {hands_text(hands)}."


def situation(decision: Decision) -> str:
    """What has happened when the decision comes up."""
    positions, opener = decision.positions, decision.opener
    all_in = [positions[seat] for seat in decision.all_in]
    facing = f"{' and '.join(all_in)} {'is' if len(all_in) == 1 else 'are'} all-in" * bool(all_in)
    if opener is not None:
        who = "You have" if opener == decision.seat else f"{positions[opener]} has"
        opened = f"{who} {'limped' if decision.limped else 'raised'}"
        return f"{', '.join(filter(None, (opened, facing)))}, and nobody else has come in."
    if len(positions) == 2:
        return f"{facing}." if facing else ""
    if decision.kind is Kind.FIRST_IN and not facing:
        return "All before you have folded." if decision.seat else "You are first to act."
    return f"{facing} and nobody else has come in."


def adjusting_note(seats: Iterable[tuple[str, float, float]]) -> list[Footnote]:
    """From each position, with what it wins and risks in bb a hand."""
    each = "; ".join(
        f"{position} {100 * wins:z.2f} and {100 * risks:z.2f}" for position, wins, risks in seats
    )
    return [("Adjusting", f"{wording.WINS_AND_RISKS}, in bb per 100 hands: {each}.")] * bool(each)


def opener_sentence(setting: Setting) -> str:
    opening = setting.opening
    return opening_sentence(setting.positions, opening, setting.opening_name) if opening else ""


def series_notes(
    group: Sequence[NashSeries], depth: int | None = None, openers: bool = True, calls: bool = False
) -> list[Footnote]:
    """For a page of these series, at one depth or at all. With `calls`, it shows nothing else."""
    depths = slice(None) if depth is None else slice(depth, depth + 1)
    spots = [series.spot(n) for series in group for n in ((0, -1) if depth is None else (depth,))]
    trust = _push_fold_trust(spots, calls)
    if any(series.exploitability[depths].max() > SETTLED for series in group):
        trust = [Caveat.STOPPED_SHORT()]
    if any(series.outdated for series in group):
        trust = [Caveat.OUTDATED()]
    return [*sweep_notes([each.setting for each in group], openers), ("Trust", sentences(*trust))]


def for_equal_stacks(title: str, setting: Setting) -> str:
    """At a table of three or more, other stacks can call for very different ranges."""
    is_equal = setting.players > 2 and setting.others is None and not setting.stacks
    return title + " (equal stacks)" * is_equal


def sweep_notes(settings: Sequence[Setting], openers: bool = True) -> list[Footnote]:
    """Which game they are."""
    first, beside = settings[0], [setting.payoffs for setting in settings]
    blinds = first.blinds.describe()
    if any(setting.blinds != first.blinds for setting in settings):
        blinds = f"Blinds {first.blinds.small_blind:.4g} and 1 bb."
    game = f"{blinds} {_stacks_sentence(first)}"
    if first.players == 2 and first.others is None and len({s.blinds for s in settings}) == 1:
        game = wording.heads_up_line(first.blinds)
    game += wording.DEAD_SMALL_BLIND * (not first.has_small_blind)
    stakes = {
        tuple(stakes_by_sentence(s.payoffs, s.positions, s.starting_bounty, beside)): s.variant
        for s in settings
    }
    return written(
        ("Game", sentences(game, seats_sentence(first.positions))),
        *(("Opener", text) for text in dict.fromkeys(map(opener_sentence, settings)) if openers),
        ("Prizes", _by_variant(stakes)),
        (
            "Pool",
            _by_variant(
                {(s.opponents.description,) * bool(s.opponents): s.variant for s in settings}
            ),
        ),
    )


def table_notes(
    solution: Solution,
    starting_bounty: float | None = None,
    by_seat: bool = True,
    habits: bool = True,
) -> list[Footnote]:
    """Which game it is. Unless `by_seat`, the page itself shows who has which bounty."""
    spot, table = solution.spot, solution.spot.table
    blinds = wording.blinds_line(table.blinds, table.has_small_blind)
    return written(
        ("Game", sentences(blinds, "Stacks are before posting.", seats_sentence(table.positions))),
        ("Opener", opening_sentence(table.positions, spot.opening) if spot.opening else ""),
        ("Prizes", stakes_sentences(spot.payoffs, table.positions * by_seat, starting_bounty)),
        ("Pool", sentences(*solution.habits) * habits),
    )


def trust_note(tables: Sequence[Solution]) -> Footnote:
    """For tables of one game."""
    if not all(solution.converged for solution in tables):
        return "Trust", str(Caveat.STOPPED_SHORT())
    if tables[0].engine is Engine.NASH:
        return "Trust", sentences(*_push_fold_trust([solution.spot for solution in tables]))
    free = (node for solution in tables for node in nodes_of(solution) if not node.given.any())
    mixes_evenly = all(node.close()[node.strategy >= SPECK].all() for node in free)
    is_deep = any(is_too_deep(solution.spot) for solution in tables)
    worth = Caveat.WORTH_AND_MIXES() if mixes_evenly else Caveat.WORTH()
    return "Trust", sentences(worth, is_deep and Caveat.ROUGHER())


def limits_text(notes: Iterable[Note]) -> str:
    """What the line on trust leaves out."""
    return sentences(*worded(notes, without=(*ERRORS, Caveat.DEEP)))


def written(*notes: Footnote) -> list[Footnote]:
    """Those that have any text."""
    return [(label, text) for label, text in notes if text]


def _push_fold_trust(spots: Sequence[Spot], calls: bool = False) -> list[Note]:
    error = max(map(real_game_error, spots))
    trust = Caveat.GAINS_WITHIN(error) if error else Caveat.GAINS_EXACT()
    if any(spot.payoffs.kind == "future" for spot in spots):
        trust = Caveat.LATER_DOUBT()
    if any(spot.opening for spot in spots):
        return [trust, Caveat.FLAT_CALL()]
    deeper = Caveat.PUSHER_ONLY_PUSHES() if calls else Caveat.MAY_RAISE()
    return [trust, *[deeper] * any(map(is_past_push_fold, spots))]


def _by_variant(variants: dict[tuple[str, ...], str]) -> str:
    """From each one's sentences, and its name. What all of them say is said once."""
    named = {name: said for said, name in variants.items() if said}
    if len(named) < max(sum(map(bool, variants)), 2):
        return sentences(*chain(*variants))
    shared = [s for s in next(iter(named.values())) if all(s in said for said in named.values())]
    own = {name: sentences(*(s for s in said if s not in shared)) for name, said in named.items()}
    return sentences(*shared, *(f"{name}: {said}" for name, said in own.items() if said))
