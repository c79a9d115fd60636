"""The whole betting round before the flop: limps, raises, calls and all-ins.

In reading order:

- The game. `actions` says what a seat may do, `tree` lists the lines, and `game` adds the payoffs.
  `setup` holds what users type to the rules, and `focus` says which lines bear on the answer.
- Its values. `showdowns` values each line as if the pot were checked down. `three_seats` does that
  exactly, and `corrections` does better for pots of three or more, both slowly. `crowds` has the
  `dealer` deal the most crowded. `flop_edges` adds what playing the flop wins, by `flops/`, and
  `closed_turns` pays the seats that the tree passes over. `model` puts those together as a
  `valuation`.
- The solve. `solver` has the loop, and `settings` its numbers. `cfr` searches on a `surrogate` of
  the model, with `plausible` ranges for rare actions. `fresh_flops` solves the pots that the model
  is unsure of, and `purifying` makes the result fit to learn: a `solved` round.
- Against a pool, `exploiting` starts from that solve, and values the tree once more.
- Its error. `judge` checks an answer on `real_deals`.
"""
