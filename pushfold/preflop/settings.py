"""The numbers that steer a solve. Amounts are in big blinds' worth."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    # The loop. A pass is so many valuations, each followed by some iterations of the search.
    valuations: int = 5
    iterations: int = 12  # in many more, the search outruns the flops' values
    lengthening: float = 0.01  # or else this share of all the iterations so far, if that is more
    wild_passes: int = 2  # the first, whose iterations swing too widely to be valued alone
    least_passes: int = 5
    most_passes: int = 48
    if_whole: int = 2  # times as many for a whole table, whose tree can take 30 passes to settle
    hopeless: tuple[int, float] = (16, 10.0)  # after so many tries, it stops if it is so far off
    showdowns_every: int = 2  # passes

    # The search: see `cfr`.
    discounts: tuple[float, float, float] = (3.0, 0.5, 7.0)  # alpha, beta and gamma
    # The bonus for a move that is always made on average, and now never: so much, and this share
    # of the hand's positive regrets.
    pulls: tuple[float, float] = (0.02, 0.02)
    # If the search still circles, the first grows up to so many times, over so many passes.
    most_pull: float = 12.0
    pull_grows: tuple[int, int] = (6, 14)
    stuck: float = 0.3  # of its decision's usual error. A hand that still loses so much...
    turns_in: float = 150.0  # keeps no more regret than it would undo in so many iterations
    memory: float = 0.1  # what the older iterations still count for in `Search.lately`
    followed_at: float = 0.05  # a move's `Solved.stakes`: see `surrogate`
    follows_more: float = 4.0  # that falls so many times whenever later play is the worst miss
    handicap: float = 0.015  # of an action that the user added, so that it wins no near tie

    # The limits, on what a best response gains within the model.
    a_hand: float = 0.002
    each_time: float = 0.008  # at a common decision, or the one asked about
    each_time_if_rare: float = 0.025  # at any other that is shown

    # The tree: see `Solved.needs`.
    near: float = 0.5  # an error could bring in a play that is so near to the best
    least_near: float = 0.01  # of the hands, since a closed turn may be why none is near
    must_open_at: float = 0.6  # stakes, times the chips that the seat is likely to put in
    overcalls: float = 0.4  # what those chips count for against an all-in: see `closed_turns`
    together: float = 3.5  # what the pot counts for, where two passed-over seats would both call
    opens_at: float = 0.25  # a turn with this need gets a decision when the tree is next grown
    opens_at_if_asked: float = 0.055  # one question has a smaller tree, which can be finer
    must_open_if_asked: float = 0.3  # and such a need is already too much
    crowd: tuple[int, float] = (3, 3.5)  # once so many seats are in, needs count so many times
    coarser: tuple[float, ...] = (4.0, 3.0, 1.5)  # times those at first, while the ranges are wild
    closes_at: float = 0.05  # it loses its decision again, in the first passes
    full_at: int = 6000  # decisions, which take about 2 GB. Past that, the least needed close.
    fading: float = 0.8  # what a turn's earlier need then still counts for, with each new tree
    comes_in: float = 0.05  # how often a new turn starts by making each move, beside staying out

    # Plausible ranges, as shares of a decision's hands.
    narrowest_range: float = 0.04  # a rarer action is topped up to this
    flop_range: float = 0.035  # or, if a flop may follow, to this share of all hands
    usual_all_in: float = 1.5  # pots. At n times that size, a plausible hand makes it 1 time in n.
    best_hands: float = 0.015  # so many are plausible even where the action always loses
    learning: int = 12  # valuations, after which a plausible range is fixed
    learning_odd_size: int = 24  # the same for a raise that was made, of a size that the game lacks

    # Purifying. Losses are in times the decision's usual error, and weights are shares of a range.
    least_mix: float = 0.1  # a hand's rarer plays are traces
    loses: float = 0.7
    spare: float = 0.002  # so much weight may go, of traces and of plays that lose
    too_much: float = 1.7  # a play that loses this goes too
    heavy: float = 0.05  # up to this weight, if other seats answer it
    purifyings: int = 3  # at most, in a pass. Each moves the ranges, so that other plays may lose.
    nearly_pure: float = 5.0  # from this `Solved.worst_play` on, only more search will do

    # Crowded pots that are dealt: see `crowds`.
    dealings: int = 4  # at most, each when the limits are met. A whole table has one.
    rewinds_to: int = 200  # iterations, so that the search soon takes up values that have moved
    deals_by: int = 5  # the pass at which a question has its first, without waiting for that
    beside_the_question: float = 0.2  # what an error counts for at any other decision

    # Flops solved on the spot.
    fresh_at: float = 0.6  # what the network's error is likely to cost, in times the limit there
    fresh_with_prizes: float = 0.25  # the same with prizes or bounties, where the judge finds more
    fresh_pots: int = 12  # at most, in a pass. A pot with many lines of betting counts for more.
    fresh_passes: int = 4  # at most. Solving a pot moves its ranges, so it may be needed again.
    fresh_effort: tuple[int, int] = (320, 320)  # see `play_flop`


DEFAULTS = Settings()
# For a second opinion. It takes another path from the start, and learns its own plausible ranges.
LONGER = Settings(least_passes=15, followed_at=0.005)
# That game is small and does not circle, so it is searched until it agrees with `nash`.
ALL_IN_OR_FOLD = Settings(iterations=60, least_passes=8, pulls=(0.0, 0.0), showdowns_every=1)
