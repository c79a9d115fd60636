"""What a model takes for granted, and how far to trust it. Every answer and page words it here."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum


class Caveat(Enum):
    """Each is a note's key, and holds its wording. Call it, with any values, for the note."""

    # All-in or fold.
    DEEP = "From about 8 bb, limps and small raises start to beat pure push/fold."
    OPENED = "A flat call is not priced. A hand that is not all-in may still be a good call."
    LIMPED = "A flat call is not priced, and a checked pot is shared by equity."
    MOVES_IN = "To call a shorter all-in with deeper seats behind is to move all-in yourself."
    UNKNOWN_CARDS = "Seats before the opener hold unknown cards."
    EXACT = "Every deal is counted, so the gains are exact."
    EXACT_THIS_HAND = "Every deal of this hand is counted."
    DEALT_ERROR = "In real deals, gains differ by up to {:g} bb on average, more in rare spots."
    SAFE_SEAT = "A seat with little use for chips can be further out, in its own big blinds."
    NOTHING_AT_STAKE = (
        "Nothing is at stake: each seat wins the same whatever happens, so no range is better "
        "than another."
    )

    # The whole round.
    BEST_OPPONENTS = "The other seats are taken to play their best too."
    SHORT_HANDED_ERROR = (
        "Checked on real deals, a perfect opponent wins up to 0.01 bb a hand. A gain is good to "
        "about 1% of the pot, but a few are further out."
    )
    ROUND_ERROR = (
        "Checked on real deals, a perfect opponent wins about 0.003 bb at a common decision, up to "
        "0.02 at the worst, and 0.1 at a rare one. A gain is good to about 1% of the pot, but a "
        "few are further out."
    )
    CROWDS = "Flops with three or more seats are valued roughly."
    TOO_DEEP = "Past 30 bb effective it is rougher, and the only 4-bet is all-in."
    ALL_IN_OR_FOLD = "Every seat moves all-in or folds."
    PARTLY_SOLVED = (
        "Only what this decision needs is solved in full. To study an earlier one, ask about it."
    )
    ASSUMED = "{} seldom {} here, so it is taken to hold {:.0f}% of hands: {}."
    RARE = "This spot is rare: 1 hand in {:,.0f}."
    VERY_RARE = "This spot is rare: under 1 hand in 100,000."

    # A solve that missed its limits.
    STOPPED_SHORT = "The solve stopped short of its limits, so close hands may be wrong."
    EXPLOITABLE = (
        "The solve stopped short: the ranges are exploitable by {:.1e}, and one hand's action "
        "costs {:.1e} where it is reached."
    )
    OVER_LIMIT = "The solve stopped short: {}, at {:.1f} times the limit."
    OUTDATED = "An earlier, less accurate pushfold solved this set. Build it again."

    # Payoffs.
    LAST_TABLE = "ICM takes these seats to be all the players left in the tournament."
    LISTED_FIELD = "ICM takes the other tables to stand still."
    SPREAD_FIELD = "ICM takes the other stacks to be spread as is typical."
    WHOLE_BOUNTY = "A bounty is the whole amount on a head, not its cash part."
    FAR_FROM_THE_MONEY = "The prizes are taken to be far off, so that every chip is worth the same."
    TYPICAL = (
        "The prizes are typical ones. Near the money give the real ones, since the bubble may be "
        "at another place."
    )
    CHIP_DEAL = "By chips, the leader gets more than winning would pay. The others should refuse."
    DEAL_BOUNTIES = "The deal shares out the prizes. The bounties are still to be played for."
    LATER_HANDS = (
        "Later hands are played all-in or fold, and solved roughly: a seat's worth is good to "
        "about 0.02 bb for each."
    )

    # A known range.
    NOT_THE_BEST_PLAY = (
        "Beating a fold does not make a push the best play: at a deep stack a small raise earns "
        "more."
    )
    ONLY_THAT_RANGE = "The stacks are exact, but only against a small blind who pushes that range."
    RAKE_GAPS = "Past the rake's cap, a slight favourite may pay again, far deeper than its number."
    FOLDED_CARDS = "The seats that folded hold unknown cards."
    OVERCALLS = "With this many overcalls, gains may be off by {:.0%} of the stack."

    # A pool.
    POOL = "The others play as the pool '{}' does{}."
    THIN_POOL = (
        "The evidence is too thin to show a difference in how they play{}, so that is taken to be "
        "nearly the equilibrium."
    )
    SILENT_POOL = "It says little of their play{}, which is taken to be nearly the equilibrium."
    GIVEN_TRUST = "It is trusted {:.0%}, and the rest is the equilibrium."
    POOL_ERROR = (
        "The stated error is the solver's. A pool's ranges are only as good as its hands, and what "
        "it limps or raises with is the least sure, since those cards are less often shown."
    )
    POOL_DEPTH = "A pool is learnt up to 30 bb. Deeper, they are taken to play as they do at 30."
    POOL_GAPS = (
        "Their range follows the stack, so a hand may pay again deeper than its number, or lose "
        "at a very short one."
    )

    # The one line that a page has room for.
    GAINS_EXACT = "Gains are exact."
    GAINS_WITHIN = "Gains are within about {:g} bb of real deals."
    LATER_DOUBT = "Each later hand adds about 0.02 bb of doubt."
    FLAT_CALL = "A flat call is not priced, and may still be good."
    MAY_RAISE = "From 8 bb, a limp or a small raise may do better."
    PUSHER_ONLY_PUSHES = "The pusher is taken never to limp or raise small."
    WORTH = "A play's worth is good to about 1% of the pot."
    WORTH_AND_MIXES = (
        "A play's worth is good to about 1% of the pot, and mixed plays earn about the same."
    )
    ROUGHER = "Past 30 bb it is rougher."

    # A review.
    IN_CHIPS = "{} in chips, which ignores the prizes: see --payouts."
    BY_ICM = "{} by ICM."
    IN_BLINDS = "Amounts are in big blinds' worth."
    PRICED_BOUNTIES = "The bounties in the files count."
    UNPRICED_BOUNTIES = (
        "Some hands have bounties that are not priced. A play that a bounty could make right is "
        "listed apart, and is no mistake. To price them, give --starting-stack or --bounties."
    )
    OWN_SIZES = "The others are taken to play the equilibrium, with their own raise sizes."
    OWN_POOL = "The commands name pool.toml, which --out writes."
    WITHIN_ERROR = (
        "A loss within the model's error counts in the totals, but is no mistake. Even so, about 1 "
        "good play in 450 is marked, most often narrowly."
    )

    def __call__(self, *values: object) -> "Note":
        return Note(self, values)


@dataclass(frozen=True)
class Note:
    key: Caveat
    values: tuple[object, ...] = ()

    def __str__(self) -> str:
        return str(self.key.value).format(*self.values)


# Those that state a model's error, which a page gives in its own line.
ERRORS = (Caveat.DEALT_ERROR, Caveat.SHORT_HANDED_ERROR, Caveat.ROUND_ERROR)


def those_that_apply(notes: Mapping[Note, object]) -> tuple[Note, ...]:
    return tuple(note for note, applies in notes.items() if applies)


def worded(notes: Iterable[Note], without: Container[Caveat] = ()) -> tuple[str, ...]:
    """Each once.

    >>> worded([Caveat.RARE(1250), Caveat.DEEP(), Caveat.RARE(1250)], without=[Caveat.DEEP])
    ('This spot is rare: 1 hand in 1,250.',)
    """
    return tuple(dict.fromkeys(str(note) for note in notes if note.key not in without))


def sentences(*parts: object) -> str:
    """A paragraph of the parts that are not empty."""
    return " ".join(str(part) for part in parts if part)
