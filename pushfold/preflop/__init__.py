"""The whole betting round before the flop: limps, raises, calls and all-ins.

In reading order:

- The game. `sizes` and `actions` say what a seat may do, `tree` lists every line, `growing` adds
  the crowded ones, and `game` adds the payoffs. `question` and `typed_lines` read what users type.
- Its values. `showdowns` estimates each line as if the pot were checked down. `three_seats`,
  `corrections` and `crowded_pots` do better, slowly. `flop_edges` adds what playing the flop wins,
  from `flops/`. `model` puts those together as a `valuation`.
- The solve. `cfr` searches on a `surrogate` of the model, `tidying` makes the result fit to learn,
  and `solver` runs them, to give a `solved` round. `fresh_flops` mends the library where it is
  weak, `judge` checks the answer without it, and `limits` says how well that comes out.
"""
