"""What a hand is worth on the flop, with betting on all three streets.

In reading order: `tree` is the betting, `buckets` the cards as a strategy sees them, `deals` the
real deals, and `cfr` the solver. `games` puts them together for one pot. `network` has learnt
from many such solves, and ships with the package.
"""
