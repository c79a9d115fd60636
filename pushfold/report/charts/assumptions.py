"""The notes under a chart that say which game it is, and how far to trust it."""

from collections.abc import Iterable, Sequence

import numpy as np

from pushfold.nash.limits import DEEP_NOTE, DEEP_STACK, error_note, real_game_error, spot_notes
from pushfold.ranges.range import Range
from pushfold.report import wording
from pushfold.report.charts.stakes import stakes_sentences
from pushfold.spot.decisions import Decision, Kind
from pushfold.spot.payoffs.bounties import knockouts
from pushfold.spot.spot import Opening, Spot
from pushfold.study.sets.results import NashSeries
from pushfold.study.sets.setting import Setting, Swept

Note = tuple[str, str]  # a label and its text

SIDES = "Suited is above the pairs, offsuit below."
STOPPED_SHORT = "The solve stopped short of its limits, so close hands may be wrong."
_SETTLED = 1e-3  # in points: a perfect opponent wins less than this from a solve that converged


def series_notes(
    group: Sequence[NashSeries], depth: int | None = None, openers: bool = True, calls: bool = False
) -> list[Note]:
    """For a page of these series, at one depth or at all. With `calls`, it shows nothing else."""
    settings = [series.setting for series in group]
    first = settings[0]
    blinds = first.blinds.describe()
    if any(setting.blinds != first.blinds for setting in settings):
        blinds = f"Blinds {first.blinds.small_blind:.4g} and 1 bb."
    game = f"{blinds} {_stacks_sentence(first)}"
    if first.players == 2 and first.others is None and len({s.blinds for s in settings}) == 1:
        game = wording.heads_up_line(first.blinds)
    game += wording.DEAD_SMALL_BLIND * (not first.has_small_blind)
    notes = [("Game", f"{game} {seats_sentence(first.positions)}".rstrip())]
    if openers:
        notes += [
            ("Opener", text) for text in dict.fromkeys(map(opener_sentence, settings)) if text
        ]
    beside = [setting.payoffs for setting in settings]
    stakes = {
        stakes_sentences(s.payoffs, s.positions, s.starting_bounty, beside): s.variant
        for s in settings
    }
    notes += [("Prizes", _by_variant(stakes))]
    notes += [("Pool", _by_variant({s.pool.description: s.variant for s in settings}))]
    notes += [trust_note(group, depth, calls)]
    return [(label, text) for label, text in notes if text]


def limit_sentences(spots: Sequence[Spot], more: Iterable[str] = ()) -> str:
    """Without the error in the real game, which `trust_of` gives."""
    notes = (*(note for spot in spots for note in spot_notes(spot)), *more)
    errors = set(map(error_note, spots))
    return _once(note for note in notes if note not in errors)


def bounty_in_blinds(spot: Spot, decision: Decision) -> float:
    """What knocking out the seats that it faces, and covers, adds to the pot."""
    if not decision.all_in:
        return 0.0
    return sum(
        knockout.big_blinds
        for knockout in knockouts(spot.payoffs, spot.stacks, spot.table.all_in_bets)
        if knockout.winner == decision.seat and knockout.loser in decision.all_in
    )


def _by_variant(variants: dict[str, str]) -> str:
    """From descriptions and their variants' names. What all of them say is said once."""
    variants = {text: name for text, name in variants.items() if text}
    sentences = {name: text.removesuffix(".").split(". ") for text, name in variants.items()}
    if len(variants) < 2 or len(sentences) < len(variants):
        return " ".join(variants)
    shared = [s for s in next(iter(sentences.values())) if all(s in o for o in sentences.values())]
    own = [
        f"{name}: {'. '.join(s for s in said if s not in shared)}"
        for name, said in sentences.items()
    ]
    return ". ".join((*shared, *own)) + "."


def _once(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, dict.fromkeys(sentences)))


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


def opener_sentence(setting: Setting) -> str:
    if not setting.opening:
        return ""
    return opening_sentence(setting.positions, setting.opening, setting.opening_name)


def opening_sentence(positions: Sequence[str], opening: Opening, name: str = "") -> str:
    hands = Range.of_hands(np.array(opening.weights))
    action = wording.opening_words(opening)
    who = positions[opening.seat] + (f" ({name})" if name else "")
    return f"{who} {action} with {hands.percent:.1f}%: {wording.hands_text(hands)}."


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


def adjusting_note(seats: Iterable[tuple[str, float, float]]) -> list[Note]:
    """From each position, with what it wins and risks in bb a hand."""
    each = "; ".join(
        f"{position} {100 * wins:z.2f} and {100 * risks:z.2f}" for position, wins, risks in seats
    )
    return [("Adjusting", f"{wording.WINS_AND_RISKS}, in bb per 100 hands: {each}.")] * bool(each)


def trust_note(group: Sequence[NashSeries], depth: int | None = None, calls: bool = False) -> Note:
    if any(series.outdated for series in group):
        return "Trust", wording.OUTDATED
    depths = slice(None) if depth is None else slice(depth, depth + 1)
    spots = [series.spot(n) for series in group for n in ((0, -1) if depth is None else (depth,))]
    return trust_of(spots, max(series.exploitability[depths].max() for series in group), calls)


def trust_of(spots: Sequence[Spot], exploitability: float, calls: bool = False) -> Note:
    """One line. `exploitability` is in points."""
    error = max(map(real_game_error, spots))
    trust = f"Gains are within about {error:g} bb of real deals." if error else "Gains are exact."
    if any(spot.payoffs.kind == "future" for spot in spots):
        trust = "Each later hand adds about 0.02 bb of doubt."
    if exploitability > _SETTLED:
        return "Trust", STOPPED_SHORT
    if any(spot.opening for spot in spots):
        return "Trust", f"{trust} A flat call is not priced, and may still be good."
    is_deep = any(DEEP_NOTE in spot_notes(spot) for spot in spots)
    deeper = f" From {DEEP_STACK:g} bb, a limp or a small raise may do better."
    if calls:
        deeper = " The pusher is taken never to limp or raise small."
    return "Trust", trust + deeper * is_deep
