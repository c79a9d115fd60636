"""The `preflop` command for a decision. With only numbers and our words, it suits any shell."""

from collections.abc import Mapping
from itertools import groupby

from pushfold.errors import InputError
from pushfold.future.payoffs import Button, Future
from pushfold.spot.lines import steps
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.field import SpreadField
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Payoffs
from pushfold.spot.positions import as_key
from pushfold.spot.reading import read_post
from pushfold.spot.rules import Betting
from pushfold.study.histories.hand import CHIP, Hand, chips_text
from pushfold.study.histories.lines import RealLine
from pushfold.study.histories.stakes import PROGRESSIVE


def preflop_command(
    hand: Hand, real: RealLine, turn: int, payoffs: Payoffs, name: str, ranges: Mapping[int, str]
) -> str:
    """`ranges` are given ones, by the action's place in the line."""
    table, chips = real.table, hand.stakes.big_blind / CHIP
    stacks = [chips_text(stack) for stack in hand.stacks[-table.seats :]]
    words = ["pushfold preflop --stacks", _listed(stacks), "--big-blind", _exact(chips)]
    if not table.has_small_blind:
        words += ["--no-small-blind"]
    elif table.blinds.small_blind != 0.5:
        words += ["--small-blind", _post(table.blinds.small_blind, "small blind", chips)]
    words += ["--ante", _post(table.blinds.ante, "ante", chips)] * (table.blinds.ante > 0)
    if table.blinds.bb_ante:
        words += ["--bb-ante", _post(table.blinds.bb_ante, "big-blind ante", chips)]
    words += _tournament(payoffs)
    sizes = ",".join(f"{kind}={_exact(size)}" for kind, [size] in real.sizes.items())
    words += ["--sizes", f'"{sizes}"'] * bool(sizes)
    states, positions = Betting.along(table, real.line[:turn]), list(map(as_key, table.positions))
    after = ", ".join(
        f"{positions[state.seat]} {action.kind}"
        + f" {_exact(action.amount or 0)}bb" * bool(action.amount)
        + f"={ranges.get(len(state.line))}" * (len(state.line) in ranges)
        for state, action in steps(states)
    )
    words += ["--after", f'"{after}"'] * bool(after)
    return " ".join([*words, "--seat", positions[states[-1].seat], "--hand", name])


def _tournament(payoffs: Payoffs) -> list[str]:
    if isinstance(payoffs, Future):
        rise = ["--blinds-rise", _exact(payoffs.rise), "--in-hands", str(payoffs.rises_at)]
        later = ["--future", str(payoffs.hands), *rise * (payoffs.rise != 1)]
        later += ["--button", payoffs.button] * (payoffs.button is Button.DEAD)
        return _tournament(payoffs.simpler) + later
    if isinstance(payoffs, Bounties):
        words = ["--bounties", _listed(list(map(_exact, payoffs.heads)))]
        words += ["--bounty-cash", repr(payoffs.cash)] * (payoffs.cash != PROGRESSIVE)
        return _tournament(payoffs.simpler) + words
    if not isinstance(payoffs, IcmPayoffs):
        return []
    runs, place = [], 1
    for prize, run in groupby(filter(None, payoffs.payouts)):
        count = len(list(run))
        runs.append(f"{place}-{place + count - 1}:" * (count > 1) + _exact(prize))
        place += count
    words = ["--payouts", _listed(runs)]
    if isinstance(payoffs.field, SpreadField):
        average = f"{_exact(payoffs.field.average)}bb"
        words += ["--left", str(len(payoffs.payouts)), "--average", average]
    return words


def _listed(amounts: list[str]) -> str:
    return '"' + "; ".join(amounts) + '"'  # a comma or a space may be a thousands mark


def _post(amount: float, name: str, chips: float) -> str:
    """In chips, unless the command would doubt so odd a size."""
    written = chips_text(round(amount * chips * CHIP))
    try:
        return written if read_post(written, name, chips) == amount else f"{_exact(amount)}bb"
    except InputError:
        return f"{_exact(amount)}bb"


def _exact(number: float) -> str:
    return repr(float(number)).removesuffix(".0")
