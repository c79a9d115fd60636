"""What `nash` and `preflop` print: one hand, one decision, or the whole table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np

from pushfold.api.answer import Answer
from pushfold.api.nash import Nash
from pushfold.cards import HANDS
from pushfold.cli import screen
from pushfold.cli.show import working
from pushfold.notes import ERRORS, Caveat, sentences
from pushfold.ranges.formats import format_range, hands_text
from pushfold.report import wording
from pushfold.report.advice import advice, baselines, entry_sentence, kind_of
from pushfold.report.drawing.cells import (
    ABSENT,
    Grid,
    action_cells,
    action_grid,
    gain_grid,
    play_fills,
)
from pushfold.solving.push_fold import as_whole_round
from pushfold.spot.accuracy import has_other_plays, stack_behind
from pushfold.spot.betting import ALL_IN
from pushfold.spot.nodes import Node, first_turns, nodes_of
from pushfold.spot.payoffs.bounties import with_heads_moved
from pushfold.spot.solution import SPECK, Engine, Solution
from pushfold.study.histories.plain_folds import plain_folds

_USUAL = 0.02  # heads-up, a rarer decision is shown only if it is asked for
_LETTERS = {"fold": ".", "check": "x", "limp": "L", "call": "C", "all-in": "S"}  # none is a rank
_RAISES = "RUVWYZ"


def show(answer: Answer) -> None:
    solution, explain = answer._solution, answer._question.explain
    nodes, is_heads_up = nodes_of(solution), len(answer.seats) == 2
    if not nodes or (isinstance(answer, Nash) and not answer.at_stake):
        screen.say_each([_spot_line(answer, True), sentences(*answer.notes)])
        screen.say_each(["Posting leaves nobody a decision."] * (not nodes))
        return
    shown = first_turns(solution) or list(nodes)
    if answer._asked is not None:
        shown = [nodes[answer._asked]]
    elif is_heads_up:
        shown = [node for node in nodes if node.reach >= _USUAL or len(nodes) == 2]
    if answer.hand:
        _one_hand(answer, shown, HANDS.index(answer.hand))
    else:
        screen.say(f"{kind_of(solution)}, {len(answer.seats)} seats. {_spot_line(answer, True)}")
    if explain or not answer.hand:
        _ranges(answer, shown, in_full=is_heads_up or answer._asked is not None)
    elif answer._question.format:
        for node in shown:
            _plays(answer, node)
    is_verified = answer.seats[0].dealt_ev is not None
    if is_verified:
        working.checks(answer)
    if is_verified or explain or (not answer.hand and answer._asked is None):
        working.seats(answer, with_exploitability=is_verified or explain)
    if explain:
        screen.notes(working.notes(answer))
    elif not answer.hand:
        errors = (note for note in solution.notes if note.key in ERRORS)
        flat = solution.spot.opening and Caveat.FLAT_CALL()
        screen.say(sentences(solution.shortfall, flat, *errors, "For the working, add --explain."))
    if not answer.hand and isinstance(answer, Nash) and answer.preflop_command:
        _point_to_preflop(answer)


def _one_hand(answer: Answer, shown: Sequence[Node], hand: int) -> None:
    """At most four lines: the play, the assumption that matters most, and the spot."""
    shown = [node for node in shown if node.held[hand]] or shown
    verdicts = [sentences(advice(node, hand), *_otherwise(node, hand)) for node in shown]
    if len(shown) > 2:
        each = "; ".join(f"{node.caption}, {_in_brief(node, hand)}" for node in shown[1:])
        verdicts[1:] = [f"Elsewhere, with what the next best play costs in bb: {each}."]
    points = isinstance(answer, Nash) and any(_may_do_better(node, hand) for node in shown)
    assumption = _assumption(answer._solution, shown) * (len(verdicts) + points < 3)
    screen.say_each([*verdicts, assumption, _spot_line(answer, answer._question.explain)])
    if points:
        _point_to_preflop(answer)


def _in_brief(node: Node, hand: int) -> str:
    usual, gains = int(node.usual[hand]), node.gains[:, hand]
    return f"{node.choices[usual]} ({gains[usual] - np.delete(gains, usual).max():z.2f})"


def _otherwise(node: Node, hand: int) -> Iterator[str]:
    """What the hand does without the habits, or without the later hands, if that differs."""
    for when, other in baselines(node).items():
        if node.joins(other)[:, hand].any():
            yield f"{when}, the play is: {other.choices[other.usual[hand]]}."


def _assumption(solution: Solution, shown: Sequence[Node]) -> str:
    node, spot = shown[0], solution.spot
    faced = [entry_sentence(node, entry) for entry in node.entries if entry.seat != node.seat]
    said: Sequence[object] = faced or solution.habits
    if solution.against_pool:
        said = [*faced, *solution.habits, working.wins_and_risks(node) * (len(shown) == 1)]
    if solution.engine is Engine.PREFLOP:
        rough = (n for n in solution.notes if n.key in (Caveat.TOO_DEEP, Caveat.ALL_IN_OR_FOLD))
        return sentences(solution.shortfall, *(said or [next(rough, Caveat.BEST_OPPONENTS())]))
    if len(shown) > 1:
        said = said or [Caveat.ALL_IN_OR_FOLD()]
    return sentences(
        solution.shortfall,
        *(said or [working.callers(node)]),
        spot.opening and not node.decision.faces and Caveat.FLAT_CALL(),
        working.moving_in(node),
    )


def _may_do_better(node: Node, hand: int) -> bool:
    """Whether a raise, a limp or a call may beat both of the plays that `nash` has for the hand.

    Tests hold this to the committed books, which solve the same tables both ways.
    """
    spot, gain = node.spot, node.gains[1, hand]
    stack, is_heads_up = stack_behind(spot, node.seat), spot.table.seats == 2
    if not has_other_plays(spot, node.decision):  # but the small blind traps with its big pairs
        return bool(
            not node.entries and node.seat == spot.table.seats - 2 and stack >= 6 and gain >= 1.8
        )
    if not node.entries and stack < (11 if is_heads_up else 13):
        return bool(gain >= 1)  # so short, only a strong hand has more to win
    if not node.entries and spot.payoffs.kind == "chips":
        return bool(gain > (-0.5 if not is_heads_up else -1.5 if stack >= 18 else -0.7))
    return not plain_folds(node.betting, spot.payoffs.kind)[hand]


def _point_to_preflop(answer: Answer) -> None:
    assert isinstance(answer, Nash)
    command = as_whole_round(answer._question, answer._setup).command
    screen.command(command, "A raise or a call may do better. Run:")


def _spot_line(answer: Answer, in_full: bool) -> str:
    """The stacks, the blinds and any prizes, and which seat was asked about."""
    seats, spot = answer.seats, answer._solution.spot
    stacks = f"Stacks {seats[0].stack:.4g} bb each."
    if len({each.stack for each in seats}) > 1:
        stacks = f"Stacks in bb: {', '.join(f'{s.label} {s.stack:.4g}' for s in seats)}."
    asked = None if answer._asked is None else answer._solution.decisions[answer._asked]
    own = asked and seats[spot.table.listed_at(asked.seat)]
    label = with_heads_moved(spot.payoffs, -spot.table.straddled).label
    return sentences(
        own and f"{own.label} is {own.place}.",
        stacks,
        wording.blinds_line(answer.blinds, spot.table.has_small_blind),
        answer.payoffs if in_full else label and f"{label[0].upper()}{label[1:]}.",
    )


def _ranges(answer: Answer, shown: Sequence[Node], in_full: bool) -> None:
    explain, first = answer._question.explain, shown[0]
    # A range that was given is among the habits, but for an open in all-in or fold.
    entries = (e for e in first.entries if not e.is_given or e.play.action != ALL_IN)
    is_nash = answer._solution.engine is Engine.NASH
    faced = (entry_sentence(first, e, explain) for e in entries if is_nash or not e.is_given)
    screen.say_each([*answer.habits, *faced])
    for node in shown:
        _plays(answer, node)
        screen.say_each(working.adjustment(node))
        if in_full:
            screen.say_each(working.price(answer, node) if explain else [working.moving_in(node)])
            _grids(node, explain)
    if not in_full:
        working.calls(answer)
        screen.say("To see any one decision, add --seat, and --after for what has happened.")


def _plays(answer: Answer, node: Node) -> None:
    question, held = answer._question, node.percents.sum()
    whose = f", of the {held:.1f}% of hands that come this way" * bool(held < 99.95)
    screen.say()
    screen.say(f"{node.title}{whose}:")
    for play, (words, share) in enumerate(zip(node.choices, node.shares, strict=True)):
        hands = node.range_of(play) if question.explain or question.format else node.mostly(play)
        if not play or not hands.combos:
            screen.say(f"{words} {share:.1%}", "  ")
        elif question.format:  # unwrapped, to be copied
            print(f"  {words} {share:.1%}:\n    {format_range(hands, question.format)}")
        else:
            screen.say(f"{words} {share:.1%}: {hands_text(hands)}", "  ")


def _grids(node: Node, explain: bool) -> None:
    screen.say()
    if len(node.plays) == 2:
        screen.membership(action_grid(node.strategy[1] * (node.held > 0), ("", "")))
    else:
        grid = lettered_grid(node)
        title = f"{grid.legend_title}. A hand that mixes has its commonest play first"
        screen.numbers(replace(grid, legend_title=title))
    if explain:
        unit = "bb" if node.spot.payoffs.unit == "bb" else "big blinds' worth"
        best = "Coming in" if len(node.plays) > 2 else node.plays[1].word.capitalize()
        title = f"{best} less {node.plays[0].word}, in {unit if node.worth else 'prize money'}"
        screen.say()
        screen.numbers(gain_grid(np.where(node.held, node.gains[1:].max(axis=0), np.nan), title))


def lettered_grid(node: Node, every_hand: bool = False) -> Grid:
    """A hand that mixes has its commonest play first. The title is the key to the letters."""
    raises, cells = (
        cycle(_RAISES),
        action_cells(play_fills(node), node.strategy, node.held + every_hand),
    )
    letters = [_LETTERS.get(play.word) or next(raises) for play in node.plays]
    for hand, often in enumerate(node.strategy.T):
        made = [letters[n] for n in (-often).argsort(kind="stable") if often[n] >= SPECK]
        if cells[hand] != ABSENT:
            cells[hand] = replace(cells[hand], text="".join(made[:3]))
    labels = ("shove" if play.word == "all-in" else play.label for play in node.plays)
    return Grid(cells, [], ", ".join(map(" ".join, zip(letters, labels, strict=True))))
