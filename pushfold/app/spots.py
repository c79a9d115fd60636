"""A spot from the page's form: read, solved, and put in the form that the viewer draws."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pushfold.api.preflop import Preflop, answer_question
from pushfold.app import recent
from pushfold.app.worker import FieldError
from pushfold.errors import InputError
from pushfold.files import naming_no_files
from pushfold.pool.file import OWN, read_pool
from pushfold.report.prize_wording import stakes_label
from pushfold.solving.question import Question, exact, read_question
from pushfold.solving.whole_round import round_setup
from pushfold.spot.betting import ALL_IN, FOLD, Action, Betting
from pushfold.spot.lines import line_name, line_title
from pushfold.spot.nodes import RoundNode, nodes_of
from pushfold.spot.positions import as_key
from pushfold.spot.typed_lines import Step
from pushfold.viewer.games import spot_game


def solved(keywords: dict[str, Any]) -> Preflop:
    try:
        question = _read(keywords)
    except InputError as error:
        raise FieldError(str(error), _field_at_fault(keywords, str(error))) from None
    with naming_no_files():
        return answer_question(question)


def _read(keywords: dict[str, Any]) -> Question:
    """It always asks about one decision, which is far quicker than the whole table."""
    if keywords.get("pool") == OWN:
        if not recent.pool_file().is_file():
            raise InputError("There is no pool from your hands yet. Give them under Your hands.")
        keywords = keywords | {"pool": read_pool(recent.pool_file())}
    with naming_no_files():
        question = read_question(**keywords)
        if not question.after and question.seat is None:
            start = Betting.start(table := question.spot.table)
            question = replace(
                question, seat=None if start.is_over else table.positions[start.seat]
            )
        round_setup(question)
    return question


def _field_at_fault(keywords: dict[str, Any], message: str) -> str:
    """The first that brings that error, when it is read with those before it."""
    some = {}
    for field in sorted(keywords, key=lambda key: key != "stacks"):
        some[field] = keywords[field]
        try:
            _read(some)
        except InputError as error:
            if str(error) == message:
                return field
    return "stacks"


def shown(answer: Preflop) -> dict[str, Any]:
    assert answer._asked is not None
    node = nodes_of(answer._solution)[answer._asked]
    assert isinstance(node, RoundNode)
    table, typed = node.spot.table, _typed_ranges(answer._question, node)
    stacks = "/".join(f"{stack:.3g}" for stack in table.as_listed(table.stacks))
    if len(set(table.stacks)) == 1:
        stacks = f"{table.seats} seats of {table.stacks[0]:.3g}"
    pool = answer._question.pool
    parts = (f"{stacks} bb", table.blinds.antes_text, stakes_label(node.spot.payoffs))
    about = ", ".join(filter(None, (*parts, pool.label if pool else "")))
    title = f"{node.title}: {about}"
    return {
        "about": about,
        "title": title,
        "command": answer._question.command,
        "game": spot_game(answer._solution, node.decision.line, title),
        # For walking: the line as `after` takes it, and what each play adds to that.
        "turns": [own + typed.get(n, "") for n, own in enumerate(_words(node.betting))],
        "plays": [_words(node.betting.after(play.action))[-1] for play in node.plays],
        "seat": as_key(node.decision.position),
        "ranges": list(_paintable(node)),
    }


def _words(betting: Betting) -> list[str]:
    def step(seat: int, action: Action) -> Step:
        return Step(seat, action.kind.value, f"{exact(action.amount)}bb" if action.amount else None)

    return [step(*turn).words(betting.table.positions) for turn in betting.line]


def _typed_ranges(question: Question, node: RoundNode) -> dict[int, str]:
    """By its place in the line, the range that was typed after an action."""
    turns = iter(enumerate(node.decision.line))
    places = [next(n for n, turn in turns if turn.seat == step.seat) for step in question.after]
    given = zip(places, question.after, strict=True)
    return {place: f"={step.hands}" for place, step in given if step.hands is not None}


def _paintable(node: RoundNode) -> Iterator[dict[str, Any]]:
    """Each with the name of its lock: how the others came in, and their calls of an all-in here."""
    places = [n for n, turn in enumerate(node.decision.line) if turn.action != FOLD]
    for place, entry in zip(places, node.entries, strict=True):
        if entry.seat != node.seat:
            name = ", ".join(_words(node.states[place + 1]))
            who = node.decision.positions[entry.seat]
            yield _range(name, f"{who} {entry.play.does} with", entry.hands)
    if node.plays[-1].action != ALL_IN:
        return
    states = [*node.states, node.betting.after(ALL_IN)]
    while not states[-1].is_over:
        hands = None
        with suppress(KeyError):
            later = nodes_of(node.solution)[node.solution.numbers[states[-1].line]]
            hands = 1 - later.strategy[0]
        who = line_title(states).partition(" ")[0]
        yield _range(line_name(states), f"{who} calls your all-in with", hands)
        states.append(states[-1].after(states[-1].stay_out))


def _range(lock: str, label: str, hands: Any) -> dict[str, Any]:
    """Painting starts from the hands that do it most of the time."""
    weights = [0] * 169 if hands is None else (hands > hands.max() / 2).astype(int).tolist()
    return {"lock": lock, "label": label, "weights": weights}
