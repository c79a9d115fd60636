"""The sentences about a solved round that pictures and the terminal share."""

from pushfold.cards import HANDS
from pushfold.preflop.limits import assumed_note, close_plays
from pushfold.ranges.range import Range
from pushfold.report import wording
from pushfold.spot.betting import FOLD
from pushfold.spot.lines import action_words, does, doing, joined, line_title
from pushfold.spot.rounds import Round
from pushfold.spot.solution import SPECK


def action_lines(solved: Round, number: int) -> list[tuple[str, float, str]]:
    """Each action's words, its share of the hands that come there, and its range."""
    betting, actions = solved.betting(number), solved.decisions[number].actions
    played, shares = solved.strategy[number] * solved.held(number), solved.shares(number)
    return [
        (
            action_words(betting, actions[n]),
            shares[n],
            wording.hands_text(Range.of_hands(played[n])),
        )
        for n in solved.order(number)
    ]


def ranges_so_far(solved: Round, number: int, own: bool = True) -> list[str]:
    """What each action so far stands for, unless the user gave it. `own` has the seat's too."""
    line, sentences = solved.decisions[number].line, []
    for length, (state, turn) in enumerate(zip(solved.states(line), line, strict=False), 1):
        if turn.action == FOLD or solved.given[solved.taken(line[:length])]:
            continue
        if turn.seat == solved.decisions[number].seat and not own:
            continue
        who, did = state.table.positions[turn.seat], does(state, turn.action)
        if solved.is_assumed(line[:length]):
            sentences.append(assumed_note(solved, line[:length]))
        else:
            hands = Range.of_hands(solved.range_after(line[:length]))
            listed = f"{hands.percent:.1f}% of hands: {wording.hands_text(hands)}"
            sentences.append(f"{who} {did} with {listed}.")
    return sentences


def advice(solved: Round, number: int, hand: str) -> str:
    """The best play, and what each of the others costs."""
    betting, decision, at = solved.betting(number), solved.decisions[number], HANDS.index(hand)
    often, gains = solved.strategy[number, :, at], solved.values[number, :, at]
    worth, order = float(solved.blind_worth[decision.seat]), solved.order(number)
    played = sorted((n for n in order if often[n] >= SPECK), key=lambda n: -often[n])
    said = [action_words(betting, decision.actions[n]) for n in played]
    if len(played) > 1:
        said = [f"{words} {often[n]:.0%}" for words, n in zip(said, played, strict=True)]
        said[0] += " of the time"
    start = f"{hand}, {line_title(solved.states(decision.line))}:"
    if not solved.held(number)[at]:
        start += " it does not come this way. If it did:"
    sentences = [f"{start} {joined(said)}{', as given' * bool(solved.given[number, played[0]])}."]
    close, clauses = close_plays(solved, number)[:, at], []
    if len(played) > 1 and close[played].all():
        sentences.append("They earn about the same.")
    for n in sorted(order, key=lambda n: -gains[n]):
        cost = float(gains[played[0]] - gains[n])
        other, amount = doing(betting, decision.actions[n]), _amount(solved, abs(cost), worth)
        if not close[n]:
            clauses.append(f"{other} {'costs' if cost > 0 else 'would gain'} {amount}")
        elif n not in played and cost < -0.005 * worth:
            sentences.append(f"{other.capitalize()} earns about the same ({amount} more).")
        elif n not in played:
            sentences.append(f"{other.capitalize()} is close ({amount} apart).")
    rest = "; ".join(clauses)
    return " ".join(sentences + [f"{rest[:1].upper()}{rest[1:]}."] * bool(rest))


def _amount(solved: Round, amount: float, worth: float) -> str:
    blinds = f"{amount / worth:.2f} bb" if amount >= 0.005 * worth else "under 0.01 bb"
    if solved.spot.payoffs.unit == "bb":
        return blinds
    return f"{wording.amount(amount)} in prize money, worth {blinds}"
