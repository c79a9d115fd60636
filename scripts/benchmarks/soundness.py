"""Whether the whole round's answers are poker, at seeded tables that nobody chose.

`faults` holds an answer to rules that need no solver. `best_response` holds it to real deals.
"""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from benchmarks.measuring import report
from pushfold.cards import HAND_CHANCE, HANDS, Floats
from pushfold.errors import InputError
from pushfold.preflop.actions import Sizes, usual_actions
from pushfold.preflop.game import payoffs_of
from pushfold.preflop.judge import judge
from pushfold.preflop.setup import RoundSetup, read_setup
from pushfold.preflop.solved import Solved
from pushfold.preflop.solver import solve_setup
from pushfold.processes import shared_map
from pushfold.progress import silence
from pushfold.solving.question import read_question
from pushfold.spot.accuracy import COMMON, SHOWN, round_error
from pushfold.spot.betting import CALL, FOLD, Action, ActionKind, Betting
from pushfold.spot.lines import action_word, line_name
from pushfold.spot.nodes import Node, nodes_of
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.pots import FOLDED
from pushfold.spot.solution import SPECK
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table
from pushfold.spot.typed_lines import read_steps

TABLES, JUDGED = 200, 20
OTHER_TABLES = range(1000, 1040)  # see `_other_table`. The first fifth are judged.
ODD_RAISES = range(2000, 2060)  # see `_odd_raise`. The first fifth are judged.
MOST_GAINED, MOST_GAINED_IF_RARE = 0.015, 0.05  # bb's worth, each time
_GIVEN = ("KK+", "QQ+,AK", "AA", "5%", "15%", "40%", "22-66,A2s-A5s")
_JUNK = [HANDS.index(hand) for hand in ("32o", "72o", "83o")]
_KINDS = ("chips", "prizes", "satellite", "bounties")


class Seeded(NamedTuple):
    setup: RoundSetup
    name: str

    def solve(self) -> Solved:
        with silence():
            return solve_setup(self.setup)[0]


def seeded_table(seed: int) -> Seeded:
    """In turn: 2 to 9 seats, each kind of payoffs, and a whole table or a given line."""
    if seed in OTHER_TABLES:
        return _other_table(seed)
    if seed in ODD_RAISES:
        return _odd_raise(seed)
    random, seats = np.random.default_rng((33, seed)), 2 + seed % 8
    kind = _KINDS[(seed + seed // 8) % 4] if seats > 2 else "chips"
    deepest = random.choice((12, 25, 40, 60))
    stacks = random.uniform(deepest / 6, deepest, seats)
    tiny = random.random(seats) < 0.12
    stacks[tiny] = np.exp(random.uniform(np.log(0.3), np.log(3), tiny.sum()))
    paid = int(random.integers(2, max(seats, 3)))
    shares = (
        np.ones(paid) if kind == "satellite" else np.sort(random.dirichlet(np.ones(paid)))[::-1]
    )
    icm = IcmPayoffs.of(tuple((100 * shares / shares.sum()).tolist()), seats)
    bounties = Bounties(icm, tuple(random.uniform(2, 20, seats).tolist()), 0, 0.5)
    blinds = (Blinds(), Blinds(ante=0.125), Blinds(bb_ante=1))[random.integers(3)]
    table = Table(tuple(stacks.round(2).tolist()), blinds)
    if Betting.start(table).is_over:
        return seeded_table(seed + 96_000)
    spot = Spot(table, Chips() if kind == "chips" else bounties if kind == "bounties" else icm)
    return _asked(f"{seed}: {kind}", spot, _some_line(table, random) if seed % 3 else None)


def _other_table(seed: int) -> Seeded:
    """In turn: a straddle, a rake, both, bounties in big blinds, mystery ones, and ten seats."""
    random, kind = np.random.default_rng((38, seed)), seed % 6
    seats = 10 if kind == 5 else int(random.integers(3, 8))
    options: dict[str, Any] = (
        {"straddle": 2},
        {"rake": "5%", "rake_cap": random.choice((1, 3, 10))},
        {"straddle": random.choice((2, 3)), "rake": "8%", "rake_cap": 3},
        {"bounties": [f"{size:.1f}bb" for size in random.uniform(1, 12, seats)]},
        {"payouts": "typical", "entrants": 100, "left": 12, "average": 25, "mystery": "30,2x8,8x1"},
        {"payouts": "50,30,20" if random.random() < 0.5 else None},
    )[kind]
    stacks = random.uniform(4, 30 * options.get("straddle", 1) ** 0.5, seats).round(2).tolist()
    spot = read_question(stacks, bb_ante=int(random.integers(2)), **options).spot
    after = _some_line(spot.table, random) if random.random() < 2 / 3 else None
    return _asked(f"{seed}: {options}", spot, after)


def _odd_raise(seed: int) -> Seeded:
    """A size that the game lacks: first in, over a limp or over a raise, and priced or faced."""
    random = np.random.default_rng((36, seed))
    stacks = random.uniform(12, 35, random.integers(3, 8)).round(1).tolist()
    payouts = (50, 30, 20)[: len(stacks) - 1] if seed % 4 < 2 else None
    spot = read_question(stacks, bb_ante=int(random.integers(2)), payouts=payouts).spot
    first, second, *_ = spot.table.positions[random.integers(len(stacks) - 2) :]
    after, seat = (
        ([f"{first} {('limp', 'raise')[seed % 3 - 1]}"], second) if seed % 3 else ([], first)
    )
    size = float(random.choice((2.5, 3, 3.5, 4, 5))) + 2.2 * len(after)
    name = f"{seed}: payouts {payouts}"
    if seed % 2:
        return _asked(name, spot, [*after, f"{seat} raise {size}"])
    steps, also = read_steps(spot.table.positions, after), Action(ActionKind.RAISE, size)
    setup = read_setup(spot, Sizes(), steps, seat, also=also)
    return Seeded(setup, f"{name}, {spot.table.stacks}, {after}, {seat} may raise to {size:g}")


def _asked(name: str, spot: Spot, after: list[str] | None) -> Seeded:
    setup = read_setup(spot, Sizes(), read_steps(spot.table.positions, after))
    return Seeded(setup, f"{name}, {spot.table.stacks}, {after or 'the whole table'}")


def _some_line(table: Table, random: np.random.Generator) -> list[str]:
    """As people play: limps too, and a third of the actions with a given range."""
    betting, turns = Betting.start(table), []
    for _ in range(random.integers(1, table.seats + 1)):
        stay_out, *others = dict.fromkeys((*usual_actions(betting, Sizes()), betting.call))
        if stay_out != FOLD:
            others = [action for action in others if action != betting.call]
        action = others[random.integers(len(others))] if random.random() < 0.45 else stay_out
        if betting.after(action).is_over:
            break
        is_given = action != stay_out and betting.seat not in betting.entered
        given = f"={random.choice(_GIVEN)}" * (is_given and random.random() < 1 / 3)
        word = action_word(betting, action).replace("3-bet", "raise")
        turns.append(f"{table.positions[betting.seat]} {word}{given}")
        betting = betting.after(action)
    return turns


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
        line, gains = node.decision.line, node.gains[~node.given]
        if any(line[:n] not in record.numbers for n in range(len(line))):
            yield "a seat is skipped", node.name
        lost = gains.max(axis=0, initial=-np.inf) - gains
        if (lost[node.strategy[~node.given] >= SPECK] > node.error + 1e-9).any():
            yield "a play loses more than the stated error", node.name
        if CALL in node.decision.actions and _call_is_impossible(node):
            yield "a call loses more than it costs", node.name
        if _junk_gains_by_an_odd_raise(node):
            yield "the worst hands gain by a raise of an odd size", node.name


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


def other_rounds() -> None:
    sound_rounds(OTHER_TABLES)
    judged_rounds(OTHER_TABLES[: len(OTHER_TABLES) // 5])


def odd_raises() -> None:
    sound_rounds(ODD_RAISES)
    judged_rounds(ODD_RAISES[: len(ODD_RAISES) // 5])


GROUPS = (sound_rounds, judged_rounds, other_rounds, odd_raises)
