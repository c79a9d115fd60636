"""A situation as a `Spot` to solve, and as the `nash` command that solves the same one."""

from dataclasses import dataclass, field
from functools import cache

from pushfold.amounts import Amount
from pushfold.errors import InputError
from pushfold.future.reading import Horizon
from pushfold.pricing.openings import opening_at
from pushfold.ranges.range import Range
from pushfold.spot.blinds import Blinds
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.chips import Chips
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.payouts import Payouts
from pushfold.spot.payoffs.protocol import Payoffs
from pushfold.spot.positions import as_key
from pushfold.spot.reading import read_post
from pushfold.spot.spot import Spot
from pushfold.spot.table import Table
from pushfold.study.histories.hand import CHIP, Hand, Knockouts, chips_text
from pushfold.study.histories.situations import Situation
from pushfold.study.sets.openers import usual_opening

PROGRESSIVE = 0.5

_usual_opening = cache(usual_opening)


@dataclass(frozen=True)
class Prizes:
    """What is played for, when it is not chips."""

    payouts: Payouts
    typed_cash: Amount | None = None
    horizon: Horizon = field(default_factory=Horizon)

    def bounty_cash(self, hand: Hand) -> float:
        usual = 1.0 if hand.knockouts is Knockouts.PLAIN else PROGRESSIVE
        return self.payouts.bounty_cash(self.typed_cash, usual)


def has_unpriced_bounty(hand: Hand, prizes: Prizes | None) -> bool:
    """Heads-up the last bounty goes with first place, so it changes no play."""
    in_play = hand.knockouts is not Knockouts.NOTHING or bool(prizes and prizes.payouts.knockout)
    return in_play and len(hand.stacks) > 2 and not (prizes and any(hand.bounties))


def spot_of(situation: Situation, prizes: Prizes | None) -> Spot:
    hand = situation.hand
    # Chips over chips, as `nash` divides them, so that both get the very same floats.
    small, big, ante, bb_ante = (amount / CHIP for amount in hand.stakes)
    blinds = Blinds(small / big if hand.has_small_blind else 0.0, ante / big, bb_ante / big)
    table = Table(tuple(stack / CHIP / big for stack in hand.stacks), blinds, hand.has_small_blind)
    opening = None
    if (play := situation.opening) and (hands := opening_range(situation)):
        opening = opening_at(table, play.seat, hands, play.bet / CHIP / big)
    payoffs = _payoffs(hand, prizes)
    return Spot(table, prizes.horizon.after(payoffs, table) if prizes else payoffs, opening)


def opening_range(situation: Situation) -> Range | None:
    """What the opener is assumed to hold."""
    hand, play = situation.hand, situation.opening
    if not play:
        return None
    return _usual_opening(hand.positions, play.seat, play.bet == hand.stakes.big_blind)


def _payoffs(hand: Hand, prizes: Prizes | None) -> Payoffs:
    if not prizes:
        return Chips()
    icm = IcmPayoffs.of(prizes.payouts.prizes, len(hand.stacks))
    if not any(hand.bounties):
        return icm
    heads = tuple(bounty / CHIP for bounty in hand.bounties)
    return Bounties(icm, heads, sum(heads) / len(heads), prizes.bounty_cash(hand))


def nash_command(situation: Situation, prizes: Prizes | None, hand_name: str) -> str:
    """It holds only numbers and our own words, so any shell takes it as it is."""
    hand, stakes = situation.hand, situation.hand.stakes
    positions = list(map(as_key, hand.positions))

    def listed(amounts: list[str]) -> str:
        return '"' + "; ".join(amounts) + '"'  # a comma or a space may be a thousands mark

    words = ["pushfold nash --stacks", listed([chips_text(stack) for stack in hand.stacks])]
    words += ["--big-blind", chips_text(stakes.big_blind)]
    if not hand.has_small_blind:
        words += ["--no-small-blind"]
    elif 2 * stakes.small_blind != stakes.big_blind:
        words += ["--small-blind", _post(stakes.small_blind, "small blind", hand)]
    words += ["--ante", _post(stakes.ante, "ante", hand)] * (stakes.ante > 0)
    words += ["--bb-ante", _post(stakes.bb_ante, "big-blind ante", hand)] * (stakes.bb_ante > 0)
    if prizes:
        paid = prizes.payouts.prizes[: len(positions)]
        words += ["--payouts", listed([_exact(prize) for prize in paid])]
    if prizes and any(hand.bounties):
        words += ["--bounties", listed([chips_text(bounty) for bounty in hand.bounties])]
        cash = prizes.bounty_cash(hand)
        words += ["--bounty-cash", repr(cash)] * (cash != PROGRESSIVE)
    if prizes and (horizon := prizes.horizon).hands:
        words += ["--future", str(horizon.hands)]
        rise = ["--blinds-rise", _exact(horizon.rise), "--in-hands", str(horizon.rises_at)]
        words += rise * (horizon.rise != 1)
    if (play := situation.opening) and (hands := opening_range(situation)):
        limps = play.bet == stakes.big_blind
        words += ["--limp" if limps else "--open", f'"{positions[play.seat]}={hands.text}"']
        size = _exact(play.bet / CHIP / (stakes.big_blind / CHIP))
        words += ["--open-size", f"{size}bb"] * (not limps)
    words += ["--seat", positions[situation.hero]]
    if situation.all_in:
        facing = ",".join(positions[seat] for seat in situation.all_in)
        words += ["--facing", f'"{facing}"' if "," in facing else facing]  # for PowerShell
    return " ".join([*words, "--hand", hand_name])


def _post(amount: int, name: str, hand: Hand) -> str:
    """In chips, unless `nash` would doubt so odd a size."""
    chips = hand.stakes.big_blind / CHIP
    try:
        read_post(chips_text(amount), name, chips)
    except InputError:
        return f"{_exact(amount / CHIP / chips)}bb"
    return chips_text(amount)


def _exact(number: float) -> str:
    return repr(float(number)).removesuffix(".0")
