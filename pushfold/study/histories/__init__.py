"""A player's own hands: reading the files that poker sites save, and judging the decisions.

`reading` leads from `sources` through `splitting`, `parsing`, `posts`, `betting` and `checks` to
a `Hand`. `sites`, `rewording`, `ipoker` and `pokernow` say how each site writes one.

`reviewing` finds the hero's `situations`, and from the `tournaments` the `stakes` of each. `lines`
puts the real betting into the solver's terms. `plain_folds` and `solves` then give the `verdicts`,
which add up to `totals` and `leaks`.
"""
