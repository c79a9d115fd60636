"""Break-even stacks."""

from functools import partial

import pushfold
from benchmarks.measuring import process, program, report, seconds

VERY_TIGHT = "66+,AT+,A8s+"


def break_even() -> None:
    question = ("breakeven", "--call", VERY_TIGHT)
    report("first breakeven, with compilation", program(*question, runs=3, first=True)[0], 8)
    report("breakeven, warm, whole process", program(*question, runs=15)[0], 0.4)
    report("  importing NumPy", process("-c", "import numpy", runs=15)[0])
    for call in (VERY_TIGHT, "perfect"):
        report(
            f"169-hand table, {call}",
            1000 * seconds(partial(pushfold.break_even, call), 99),
            2,
            "ms",
        )


def break_even_from_any_seat() -> None:
    for players, seat in ((3, "BTN"), (6, "CO"), (9, "UTG")):
        question = ("breakeven", "--call", "15%", "--players", players, "--seat", seat)
        program(*question)
        work = f"breakeven from {seat} of {players}, warm, whole process"
        report(work, program(*question, runs=5)[0], 1.5)


GROUPS = (break_even, break_even_from_any_seat)
