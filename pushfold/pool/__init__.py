"""How a pool of real opponents plays: each hand's chance of each action, at any turn.

In reading order:

- `rough` finds, in closed form, about how wide the equilibrium plays at a table.
- `turns` describes a turn by that, by its stack and by its seat, whatever the solver.
- `model` has a `Pool`'s few numbers, and the strategy that they give at such turns.
- `file` reads and writes them.
- `equilibrium` has the whole round's shares, for a pool to be set beside.

The solvers see only the ranges that come of this. `study/pools` learns a pool from hands.
"""
