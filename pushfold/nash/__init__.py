"""Push/fold equilibria for two to nine seats.

`game` lays out the decisions and their payoffs. A *model* says what given ranges are worth, as a
`valuation`: `exact` for up to three seats, and `full` for more. `solver` runs a `search` on the
model, by `newton` steps that `pivoting` solves. `response` adds any `habits`, and makes the record.
`simulation` checks the whole by dealing real cards.
"""
