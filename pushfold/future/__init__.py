"""Future game simulation: a payoff model that plays later hands before ICM is applied.

Stacks are worth what they expect from the next hand, played all-in or fold at equilibrium, and so
on for some hands. That takes thousands of solves, so they are rough and supply only the
*difference* from ICM, in which their errors largely cancel.

In reading order: `schedule` says which hands are played, and `payoffs` is the model. `lookahead`
walks the `later_hands`. In each, `endings` lists the ways that it can end, and `thresholds` solves
it on `bands`.
"""
