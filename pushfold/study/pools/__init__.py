"""Learning a pool from hand histories.

`observing` lists what the opponents did, and with which cards. `fitting` finds the pool that makes
that likeliest, and how far to trust it. For the report, `situations` sets the counts beside the
equilibrium, and `adjusting` solves against the pool. `learning` puts those together.
"""
