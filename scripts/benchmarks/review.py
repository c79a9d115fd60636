"""Reading and judging hand histories."""

import random
import shutil
from pathlib import Path
from statistics import fmean

import pushfold
from benchmarks.measuring import WORK, program, report
from pushfold.spot.positions import positions_at
from pushfold.study.histories.verdicts import deep_seat_allowance

_AFTER = """*** FLOP *** [2c 7h Jd]
*** TURN *** [2c 7h Jd] [Ac]
*** RIVER *** [2c 7h Jd Ac] [3s]
*** SHOW DOWN ***
*** SUMMARY ***
Total pot 9000 | Rake 0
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
            plays = ["folds"] * seats
            if before:
                seat = chance.randrange(hero)
                bet = stacks[seat] - 125 if before == "all-in" else 2000
                plays[seat] = f"raises {bet - 1000} to {bet}" + " and is all-in" * (bet > 2000)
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
                _AFTER,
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


def judging() -> None:
    program("review", write_hands(WORK / "hands.txt", 3))  # counts and compiles
    hands = write_hands(WORK / "hands.txt", 200)
    shutil.rmtree(WORK / "tables" / "solves")
    elapsed, memory = program("review", hands)
    report("judge 200 decisions at six to nine seats", elapsed, 120)
    report("  memory of the largest process", memory, unit="MB")
    report("  again", program("review", hands, runs=3)[0], 5)
    report("  again, with the CSV and the PDF", program("review", hands, "--out", "review")[0])


def deep_seats() -> None:
    """How much more a close push gains when the deep seats keep their stacks than when cut short.

    Cut to the pusher's stack, they risk no more than a flat call would.
    """
    chance = random.Random(1)
    for stack in (4, 7, 11, 18):
        excesses = []
        for seats in (6, 7, 8, 9):
            stacks = [chance.uniform(5, 60) for _ in range(seats)]
            stacks[seat := chance.randrange(seats - 2)] = stack
            deep, cut = (
                pushfold.solve_nash(table, ante=0.125).decision(positions_at(seats)[seat]).gain
                for table in (stacks, [min(other, stack) for other in stacks])
            )
            excesses.append(fmean(deep[h] - cut[h] for h in deep if abs(deep[h]) < 0.5))
        report(f"deep seats flatter a {stack} bb push, on average", fmean(excesses), unit="bb")
        allowed = round(deep_seat_allowance(stack), 2)
        report("  at the worst of four tables", max(excesses), allowed, "bb")


GROUPS = (reading, judging, deep_seats)
