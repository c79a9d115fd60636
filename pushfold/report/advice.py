"""The sentences about a decision that pictures, the viewer and the terminal share."""

from pushfold.cards import HANDS
from pushfold.notes import sentences
from pushfold.ranges.formats import hands_text
from pushfold.ranges.range import Range
from pushfold.report import wording
from pushfold.spot.lines import joined
from pushfold.spot.nodes import Entry, Node
from pushfold.spot.solution import SPECK, Engine, Solution


def advice(node: Node, hand: int) -> str:
    """The best play, and what each of the others costs."""
    often, values, plays = node.strategy[:, hand], node.values[:, hand], range(len(node.plays))
    played = sorted((n for n in plays if often[n] >= SPECK), key=lambda n: -often[n])
    made = [node.choices[n] for n in played]
    if len(played) > 1:
        made = [f"{words} {often[n]:.0%}" for words, n in zip(made, played, strict=True)]
        made[0] += " of the time"
    start = f"{HANDS[hand]}, {node.title}:"
    if not node.held[hand]:
        start += " it does not come this way. If it did:"
    said = [f"{start} {joined(made)}{', as given' * bool(node.given[played[0]])}."]
    close, clauses = node.close()[:, hand], []
    if len(played) > 1 and close[played].all():
        said.append("They earn about the same.")
    for n in sorted(plays, key=lambda n: -values[n]):
        cost = float(values[played[0]] - values[n])
        other, size = node.plays[n].doing, worth_text(node, abs(cost))
        if not close[n]:
            clauses.append(f"{other} {'costs' if cost > 0 else 'would gain'} {size}")
        elif n not in played and cost < -0.005 * node.worth:
            said.append(f"{other.capitalize()} earns about the same ({size} more).")
        elif n not in played:
            said.append(f"{other.capitalize()} is close ({size} apart).")
    return sentences(*said, clauses and f"{'; '.join(clauses).capitalize()}.")


def worth_text(node: Node, value: float) -> str:
    """An amount in the payoffs' unit. Money is also given as big blinds' worth to the seat."""
    money = f"{wording.amount(value)} in prize money"
    if not node.worth:
        return money
    blinds = f"{value / node.worth:.2f} bb" if value >= 0.005 * node.worth else "under 0.01 bb"
    return blinds if node.spot.payoffs.unit == "bb" else f"{money}, worth {blinds}"


def entry_sentence(node: Node, entry: Entry, listed: bool = False) -> str:
    """What a seat came in with. A range that is assumed is always `listed`."""
    if entry.is_assumed:
        return str(node.assumed_note(entry))
    who, given = node.decision.positions[entry.seat], ", as given" * entry.is_given
    given += ", as the pool does" * entry.is_pool
    hands = f": {hands_text(Range.of_hands(entry.hands))}" * listed
    return f"{who} {entry.play.does} with {entry.percent:.1f}% of hands{given}{hands}."


def baselines(node: Node) -> dict[str, Node]:
    """The same decision without the habits, and without the later hands, by what to call it."""
    plain = node.in_other(node.solution.without_future)
    found = {"At the equilibrium": node.at_equilibrium, "By plain ICM": plain}
    return {when: other for when, other in found.items() if other}


def changes(node: Node, before: Node) -> str:
    """Such as `Join: K9o, Q9o. Leave: 54s.` With more plays, it says which each hand joins."""
    leave, *join = (Range.of_hands(hands) for hands in node.joins(before))
    verbs = ["Join"] if len(join) == 1 else [f"Now {play.label}" for play in node.plays[1:]]
    moves = (*zip(verbs, join, strict=True), ("Leave", leave))
    return sentences(*(f"{verb}: {hands_text(hands)}." for verb, hands in moves if hands.combos))


def kind_of(solution: Solution) -> str:
    if solution.engine is Engine.PREFLOP:
        return "The best play"
    return "Best response" if solution.habits else "Nash equilibrium"
