"""Whether the whole round's answers are poker, at seeded tables that nobody chose.

`faults` holds an answer to rules that need no solver. `best_response` holds it to real deals.
"""

import time
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.measuring import report
from benchmarks.seeded_rounds import ODD_RAISES, OTHER_TABLES, RARE_LINES, seeded_table
from pushfold.cards import HAND_CHANCE, HANDS, Floats
from pushfold.errors import InputError
from pushfold.preflop.actions import Sizes, usual_actions
from pushfold.preflop.game import payoffs_of
from pushfold.preflop.judge import judge
from pushfold.preflop.solved import Solved
from pushfold.processes import shared_map
from pushfold.progress import silence
from pushfold.spot.accuracy import COMMON, SHOWN, round_error
from pushfold.spot.betting import CALL, Betting
from pushfold.spot.lines import line_name
from pushfold.spot.nodes import Node, nodes_of
from pushfold.spot.pots import FOLDED
from pushfold.spot.solution import SPECK

TABLES, JUDGED = 200, 20
MOST_GAINED, MOST_GAINED_IF_RARE = 0.015, 0.05  # bb's worth, each time
_JUNK = [HANDS.index(hand) for hand in ("32o", "72o", "83o")]


def faults(solved: Solved) -> Iterator[tuple[str, str]]:
    """The rule that is broken, and where."""
    game, record = solved.game, solved.record()
    if not record.converged:
        yield "stopped short", str(solved.shortfall)
    masses = solved.ranges @ HAND_CHANCE
    for turn in game.closed:
        if masses[game.terminal_moves[turn.terminals]].prod(axis=1).sum() >= SHOWN * (
            solved.focus.is_whole or np.inf
        ):
            yield "a seat is skipped", line_name(Betting.along(game.table, turn.betting.line))
    for node in nodes_of(record):
        line, lost = node.decision.line, behind_the_best(node)
        if any(line[:n] not in record.numbers for n in range(len(line))):
            yield "a seat is skipped", node.name
        if (lost[node.strategy[~node.given] >= SPECK] > node.error + 1e-9).any():
            yield "a play loses more than the stated error", node.name
        if CALL in node.decision.actions and _call_is_impossible(node):
            yield "a call loses more than it costs", node.name
        if _junk_gains_by_an_odd_raise(node):
            yield "the worst hands gain by a raise of an odd size", node.name


def behind_the_best(node: Node) -> Floats:
    """[play, hand] what it loses, for the plays that were not given."""
    gains = node.gains[~node.given]
    return np.asarray(gains.max(axis=0, initial=-np.inf) - gains)


def _junk_gains_by_an_odd_raise(node: Node) -> bool:
    """Over every usual action. It would, if the others gave that raise too tight a range."""
    usual = usual_actions(node.betting, Sizes())
    is_odd = np.array([bool(p.action.amount) and p.action not in usual for p in node.plays])
    gains = node.gains[:, _JUNK]
    return bool((gains[is_odd & ~node.given] > gains[~is_odd].max(axis=0) + node.error).any())


def _call_is_impossible(node: Node) -> bool:
    """In chips that is exact. Under prizes, it allows for who else wins or goes out."""
    betting, spot = node.betting, node.spot
    gains = node.values[[play.action for play in node.plays].index(CALL)]
    if spot.payoffs.kind == "chips":
        return bool(gains.min() < -betting.to_call - 1e-6)
    rivals = [seat for seat in betting.playing if seat != betting.seat]
    winners = np.full((len(rivals), spot.table.seats), FOLDED)
    winners[:, rivals] = 1
    winners[np.arange(len(rivals)), rivals] = 0
    # At best, a fold watches all the others get their chips in. At worst, a call is just lost.
    all_in, called = np.array(spot.table.all_in_bets), np.array(betting.after(CALL).bets)
    all_in = np.where(np.isin(np.arange(len(all_in)), rivals), all_in, betting.bets)
    beaten = winners.copy()
    beaten[:, betting.seat] = 2
    folding, losing = (
        payoffs_of(spot, bets, places)[:, betting.seat]
        for bets, places in ((all_in, winners), (called, beaten))
    )
    slack = round_error(betting, 1.0) * node.worth
    return bool(gains.min() < losing.min() - max(folding.max(), 0) - slack)


def best_response(solved: Solved) -> tuple[Floats, Floats]:
    """What the judge wins each time, in big blinds' worth: at common decisions, and rarer ones."""
    with silence():
        gains = judge(solved).each_time / solved.game.blind_worth[solved.game.seat_of]
    common = solved.focus.weights >= COMMON
    return gains[common], gains[solved.judged & ~common]


def _checked(seed: int) -> tuple[list[tuple[str, str]], float, Floats]:
    table, start = seeded_table(seed), time.perf_counter()
    try:
        solved = table.solve()
    except InputError as error:
        return [("refused", f"{table.name}: {error}")], 0.0, np.zeros(0)
    seconds, record = time.perf_counter() - start, solved.record()
    widths = [node.error / round_error(node.betting, node.reach) for node in nodes_of(record)]
    found = [(rule, f"{table.name}: {where}") for rule, where in faults(solved)]
    return found, seconds, np.array(widths)


def sound_rounds(seeds: Sequence[int] = range(TABLES)) -> None:
    """A table on each core at once."""
    broken: Counter[str] = Counter()
    times, widths = [], []
    for found, seconds, widened in shared_map(_checked, seeds):
        for rule, where in found:
            print(f"  {rule}, at table {where}", flush=True)
        broken.update({rule for rule, _ in found})
        times.append(seconds)
        widths += widened.tolist()
    report(f"{len(seeds)} seeded tables: rules broken", broken.total(), 0, "")
    for rule, count in broken.items():
        report(f"  {rule}", count, 0, "")
    report(
        f"  of {len(widths):,} decisions, those with a wider error",
        sum(width > 1 for width in widths),
        None,
        "",
    )
    report("  the slowest solve", max(times))
    report("  the median", float(np.median(times)))


def _judged(seed: int) -> tuple[str, Floats, Floats]:
    table = seeded_table(seed)
    return table.name, *best_response(table.solve())


def judged_rounds(seeds: Sequence[int] = range(JUDGED)) -> None:
    """The first of the same tables."""
    found: tuple[list[float], list[float]] = [], []
    for name, *gains in shared_map(_judged, seeds):
        print(f"  {name}:", *(f"{each.max(initial=0):.3f}" for each in gains), flush=True)
        for some, more in zip(found, gains, strict=True):
            some += more.tolist()
    limits = {"common": MOST_GAINED, "rarer": MOST_GAINED_IF_RARE}
    for (kind, limit), some in zip(limits.items(), found, strict=True):
        report(
            f"a best response, at the worst of {len(some)} {kind} decisions", max(some), limit, "bb"
        )
        report("  their mean", float(np.mean(some)), None, "bb")
        report(f"  those over {limit}", sum(gain > limit for gain in some), 0, "")


def other_rounds(seeds: Sequence[int] = OTHER_TABLES) -> None:
    """The first fifth are judged."""
    sound_rounds(seeds)
    judged_rounds(seeds[: len(seeds) // 5])


def odd_raises() -> None:
    other_rounds(ODD_RAISES)


def rare_lines() -> None:
    other_rounds(RARE_LINES)


GROUPS = (sound_rounds, judged_rounds, other_rounds, odd_raises, rare_lines)
