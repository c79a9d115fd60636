"""What the hero's choice cost, and whether that is more than the model could be wrong by."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pushfold.cards import COMBO_HAND, COMBO_OF_CARDS, HAND_CHANCE, HANDS, read_cards
from pushfold.nash import limits
from pushfold.spot.decisions import Decision
from pushfold.spot.payoffs.protocol import big_blind_worth
from pushfold.spot.solution import Solution
from pushfold.spot.spot import Spot
from pushfold.study.histories.hand import Move
from pushfold.study.histories.situations import Situation
from pushfold.study.histories.spots import Prizes, has_unpriced_bounty, nash_command, opening_range

# What the solver may leave on one hand's action, in bb: heads-up and three-handed, and beyond.
_SOLVER_ERROR = 0.001, 0.01


def deep_seat_allowance(stack: float) -> float:
    return min(2 / stack, 0.4)


@dataclass(frozen=True)
class Verdict:
    file: str
    line: int
    situation: Situation
    prizes: Prizes | None
    spot: Spot
    solution: Solution  # of the all-ins that the hero faced, and last of the hero's decision
    converged: bool

    @property
    def decision(self) -> Decision:
        return self.solution.decisions[-1]

    @property
    def cards(self) -> str:
        return self.situation.hand.cards[self.situation.hero]

    @cached_property
    def hand_number(self) -> int:
        return int(COMBO_HAND[COMBO_OF_CARDS[read_cards(self.cards, "hand")]])

    @property
    def hand_name(self) -> str:
        return HANDS[self.hand_number]

    @property
    def gain(self) -> float:
        """All-in less fold."""
        return float(self.solution.gains[-1, self.hand_number])

    @property
    def best_is_all_in(self) -> bool:
        return self.gain > 0 if self.gain else self.situation.went_all_in

    @property
    def actions(self) -> tuple[str, str]:
        """The one played and the best one, in the words of the table: a call, or a check."""
        first, second = self.decision.action_words
        return first if self.situation.went_all_in else second, (
            first if self.best_is_all_in else second
        )

    @property
    def loss(self) -> float:
        return abs(self.gain) if self.best_is_all_in != self.situation.went_all_in else 0.0

    @cached_property
    def margin(self) -> float:
        """How far out the gain may be, in its unit."""
        spot = self.spot
        dealt = limits.gain_error(spot, self.decision, self.solution.reach[-1])
        dealt *= float(limits.error_worth(spot)[self.situation.hero])
        in_blinds = _SOLVER_ERROR[spot.table.seats > 3]
        in_blinds += self._deep_seat_bias * (not self.situation.went_all_in)
        worth = float(big_blind_worth(spot.payoffs, spot.stacks)[self.situation.hero])
        return max(in_blinds * worth + dealt, _SOLVER_ERROR[0] * spot.payoffs.point(spot.stacks))

    @property
    def _deep_seat_bias(self) -> float:
        """Deep seats that cannot flat-call must risk all against each other, so they call less.

        That flatters the hero's all-in: `scripts/benchmark.py deep_seats` measures by how much.
        """
        stacks, opening, hero = self.spot.table.stacks, self.spot.opening, self.situation.hero
        to_act = [*stacks[hero + 1 :], *([stacks[opening.seat]] if opening else [])]
        # It takes two of them, and grows until both have twice the hero's stack.
        deeper = sorted([0.0, 0.0, *to_act])[-2] / stacks[hero] - 1
        return min(max(deeper, 0), 1) * deep_seat_allowance(stacks[hero])

    @property
    def is_mistake(self) -> bool:
        return self.loss > self.margin

    @property
    def has_unpriced_bounty(self) -> bool:
        return has_unpriced_bounty(self.situation.hand, self.prizes)

    @property
    def command(self) -> str:
        return nash_command(self.situation, self.prizes, self.hand_name)

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What was taken for granted in this hand, beyond the model itself."""
        situation, positions = self.situation, self.spot.table.positions
        hand, found = situation.hand, []
        if (play := situation.opening) and (hands := opening_range(situation)):
            verb = "limp" if self.decision.limped else "open"
            found.append(
                f"{positions[play.seat]} is taken to {verb} {hands.percent:.0f}% of hands."
            )
        for seat, move, bet in situation.counted_as_all_in:
            did = "call" if move is Move.CALL else "raise to"
            size = f" {bet / hand.stakes.big_blind:.3g} bb" * (move is Move.RAISE)
            found.append(f"{positions[seat]}'s {did}{size} counts as all-in.")
        widths = self.solution.frequencies[:-1] @ HAND_CHANCE
        for seat, width in zip(situation.all_in, widths.tolist(), strict=True):
            found.append(f"{positions[seat]} is taken to be all-in with {width:.0%} of hands.")
        for seat in hand.away:
            if seat > situation.hero and not self.spot.table.is_forced(seat):
                found.append(f"{positions[seat]} was sitting out, but is taken to play.")
        if not self.converged:
            found.append("The solve stopped short of its usual accuracy.")
        return tuple(found)


def standing_notes(verdicts: Sequence[Verdict]) -> tuple[str, ...]:
    """Those that bear on any of the verdicts."""
    spots = [verdict.spot for verdict in verdicts]
    kinds = {spot.payoffs.kind for spot in spots}
    notes = {
        "Judged in chips, which ignores prizes and bounties: see --payouts.": "chips" in kinds,
        "Judged by ICM, with each table taken to be all the players left.": kinds - {"chips"},
        "The bounties in the files count.": "bounties" in kinds,
        "Some hands have bounties that are not priced. A play that a bounty could make right is "
        "listed apart, and is no mistake.": any(v.has_unpriced_bounty for v in verdicts),
        "The others are taken to play the equilibrium, and only to go all-in or fold, however deep "
        "they are.": spots,
        "An open or a limp is taken to be the reshove set's usual range for its seat.": any(
            spot.opening for spot in spots
        ),
        "A flat call of an open is not priced, and may beat both all-in and folding.": any(
            spot.opening and not spot.opening.is_limp for spot in spots
        ),
        "A limped pot that is checked is shared by equity, with no more betting.": any(
            spot.opening and spot.opening.is_limp for spot in spots
        ),
        limits.DEEP_NOTE: any(v.situation.effective_stack >= limits.DEEP_STACK for v in verdicts),
        "A loss within the model's error counts in the totals, but is no mistake.": spots,
    }
    return tuple(note for note, applies in notes.items() if applies)
