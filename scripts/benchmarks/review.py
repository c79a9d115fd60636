"""Reading and judging hand histories."""

import os
import random
from pathlib import Path

import pushfold
from benchmarks.measuring import WORK, program, report
from pushfold.study.histories.plain_folds import plain_folds
from pushfold.study.histories.sources import Source, find_sources
from pushfold.study.histories.splitting import Block, split_hands
from pushfold.study.histories.verdicts import Verdict

_AFTER = """*** FLOP *** [2c 7h Jd]
*** TURN *** [2c 7h Jd] [Ac]
*** RIVER *** [2c 7h Jd Ac] [3s]
*** SHOW DOWN ***
*** SUMMARY ***
Total pot {} | Rake 0
Board [2c 7h Jd Ac 3s]"""


def write_hands(path: Path, count: int) -> Path:
    """Six to nine seats of 5 to 60 bb. The hero has 4 to 20, and a decision in every hand.

    Half are first in, a quarter face an all-in and a quarter an open.
    """
    chance = random.Random(count)
    with path.open("w") as file:
        for number in range(count):
            seats = chance.randint(6, 9)
            before = chance.choice(["", "", "all-in", "open"])
            hero = chance.randrange(bool(before), seats - (not before))
            stacks = [chance.randint(5000, 60_000) for _ in range(seats)]
            stacks[hero] = chance.randint(4000, 20_000)
            names = [f"player{number // 50}_{seat}" for seat in range(seats)]
            names[hero] = "Hero"
            plays, pot = ["folds"] * seats, 125 * seats + 1000  # a bet that is not called goes back
            if before:
                seat = chance.randrange(hero)
                bet = stacks[seat] - 125 if before == "all-in" else 2000
                plays[seat] = f"raises {bet - 1000} to {bet}" + " and is all-in" * (bet > 2000)
                pot += 1000 if seat == seats - 2 else 1500
            cards = chance.sample([rank + suit for rank in "23456789TJQKA" for suit in "cdhs"], 2)
            lines = [
                f"PokerStars Hand #{10**11 + number}: Tournament #{number // 200}, $10+$1 USD "
                "Hold'em No Limit - Level X (500/1000) - 2024/03/02 20:11:05 ET",
                f"Table '1 1' 9-max Seat #{seats - 2} is the button",
                *(f"Seat {n + 1}: {names[n]} ({stacks[n]} in chips)" for n in range(seats)),
                *(f"{name}: posts the ante 125" for name in names),
                f"{names[-2]}: posts small blind 500\n{names[-1]}: posts big blind 1000",
                f"*** HOLE CARDS ***\nDealt to Hero [{' '.join(cards)}]",
                *(f"{names[n]}: {plays[n]}" for n in range(seats - (not before))),
                _AFTER.format(pot),
                *(
                    f"Seat {n + 1}: {names[n]} folded before Flop (didn't bet)"
                    for n in range(seats)
                ),
            ]
            file.write("\n".join(lines) + "\n\n\n")
    return path


def reading() -> None:
    for count in (10_000, 100_000):
        hands = write_hands(WORK / "hands.txt", count)
        elapsed, memory = program("review", hands, "--list", "--json")
        report(f"read {count:,} hands, and print them as JSON", elapsed, count / 5000)
        report("  memory", memory, 500, "MB")


def real_hands(folder: Path, path: Path, count: int) -> Path:
    """So many of those that can be judged, evenly spaced. They must be text, and not in a zip."""
    listed = [hand for hand in pushfold.review_hands(folder, list=True).hands if not hand.skipped]
    wanted = {(hand.file, hand.line) for hand in listed[:: max(len(listed) // count, 1)][:count]}
    with path.open("w", encoding="utf-8") as file:
        for source in find_sources(sorted({name for name, _ in wanted})):
            assert isinstance(source, Source)
            blocks = (b for b in split_hands(source.pieces()) if isinstance(b, Block))
            file.writelines(f"{b.text}\n\n" for b in blocks if (source.name, b.line) in wanted)
    return path


def judging() -> None:
    """On the hands in the folder that PUSHFOLD_BENCHMARK_HANDS names, or else on made-up ones."""
    program("review", write_hands(WORK / "hands.txt", 3))  # counts and compiles
    folder, path = os.environ.get("PUSHFOLD_BENCHMARK_HANDS"), WORK / "hands.txt"
    hands = real_hands(Path(folder), path, 200) if folder else write_hands(path, 200)
    elapsed, memory = program("review", hands)
    verdicts = pushfold.review_hands(hands)._findings.verdicts
    solved = [verdict for verdict in verdicts if verdict.answer]
    report(f"judge {len(verdicts)} decisions, {len(solved)} of them by a solve", elapsed, 60)
    report("  memory of the largest process", memory, unit="MB")
    report("  again", program("review", hands, runs=3, kept=True)[0], 5)
    elapsed, _ = program("review", hands, "--out", "review", kept=True)
    report("  again, with the CSV and the PDF", elapsed)
    report("  the most that a plain fold would lose there", max(map(_plain_loss, solved)), 0, "bb")


def _plain_loss(verdict: Verdict) -> float:
    """With any hand that would not have been solved."""
    plain = plain_folds(verdict.betting, verdict.case.stakes.counted_in)
    return float(verdict.node.values[:, plain].max(initial=0)) / verdict.unit


GROUPS = (reading, judging)
