"""The numbers that steer a solve. Amounts are in big blinds' worth."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    # The loop. A pass is so many valuations, each followed by some iterations of the search.
    valuations: int = 5
    iterations: int = 12  # in many more, the search outruns the flops' values
    lengthening: float = 0.02  # or else this share of all the iterations so far, if that is more
    least_passes: int = 5
    most_passes: int = 32
    # The flops' values are averaged over the passes. The search's own average favours its last
    # iterations, so theirs must too, or they would be those of ranges that it has left behind.
    recency: float = 4.0  # the nth pass after the least counts recency / (recency + n)
    showdowns_every: int = 3  # passes, at four seats or more

    # The search: see `cfr`.
    discounts: tuple[float, float, float] = (1.5, 0.5, 7.0)  # alpha, beta and gamma
    pull: float = 0.07  # the bonus for a move that is always made on average, and now never
    # A search that still circles is pulled harder, up to so many times, over so many passes.
    most_pull: float = 4.0
    pull_grows: tuple[int, int] = (11, 17)
    handicap: float = 0.015  # of an action that the user added, so that it wins no near tie

    # The limits, on what a best response gains within the model.
    a_hand: float = 0.002
    each_time: float = 0.008  # at a common decision, or the one asked about
    each_time_if_rare: float = 0.025  # at any other that is shown

    # The tree, by `Focus.relevance`. At a decision that is shown, each action has at least 0.3.
    opens_at: float = 0.09  # a turn gets a decision when the tree is next grown
    must_open_at: float = 0.25  # the tree is grown for it
    closes_at: float = 0.006  # it loses its decision again, in the first passes

    # Plausible ranges, as shares of a decision's hands.
    narrowest_range: float = 0.04  # a rarer action is topped up to this
    usual_all_in: float = 1.5  # pots. At n times that size, a plausible hand makes it 1 time in n.
    best_hands: float = 0.015  # so many are plausible even where the action always loses
    learning: int = 15  # valuations, after which a plausible range is fixed

    # Purifying. Losses are in times the decision's usual error, and weights are shares of a range.
    least_mix: float = 0.1  # a hand's rarer plays are traces
    loses: float = 0.7
    spare: float = 0.005  # so much weight may go, of traces and of plays that lose
    too_much: float = 1.7  # a play that loses this goes in any case
    heavy: float = 0.03  # but one that weighs more must lose more, in proportion

    # Flops solved on the spot.
    fresh_at: float = 0.06  # a pot's likely error, times its relevance
    # Under prizes and past 30 bb, the shipped edges are rougher than the networks say.
    fresh_at_if_rough: float = 0.02
    doubt_if_rough: float = 0.5  # a solve removes at least this share of a pot's likely error
    near: float = 0.5  # an error could bring in a play that is so near to the best
    fresh_pots: int = 12  # at most, in a pass. A pot with many lines of betting counts for more.
    fresh_passes: int = 6  # at most. Solving a pot moves its ranges, so it may be needed again.
    fresh_effort: tuple[int, int] = (100, 40)  # see `play_flop`


DEFAULTS = Settings()
# That game is small and does not circle, so it is searched until it agrees with `nash`.
ALL_IN_OR_FOLD = Settings(iterations=40, pull=0.0)
