"""Push/fold equilibria for two to nine seats.

`tree` lays out the decisions, and `game` adds the ranges and the payoffs. A *model* says what given
ranges are worth, as a `valuation`. `models` picks `exact` for up to three seats, and `full` for
more. `solver` runs a `search` on the model, by `newton` steps that `pivoting` solves. `simulation`
checks the whole by dealing real cards.
"""
