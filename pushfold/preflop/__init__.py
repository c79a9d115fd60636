"""The whole betting round before the flop: limps, raises, calls and all-ins.

In reading order: `sizes` and `rules` say what a seat may do, `tree` lists every line, and `game`
adds the payoffs. `showdowns` values the lines as if every pot were checked down, and `flop_edges`
adds what playing the flop wins, from `flops/`. `cfr` is the search and `solver` runs it. `judge`
checks a solution against fresh flop solves, and `lines` reads what users type.
"""
