"""Four to ten seats, whose deals are too many to count.

`table` values ranges as truly as we can. Read its parts in this order:

- `bunching` weights the cards that the seats' actions leave, and `residual` is what that misses;
- `chances` says how likely each action is, and `paths` sums over the tree;
- `showdowns` and `side_pots` value pots of two or three from the exact counts;
- `sampling` keeps seeded deals for the rest. `planning` shares them out, `dealing` lays them out in
  arrays, and the kernel in `multiway_pots` plays them.

That is too slow for each round of a search. So the search is on a `surrogate` model, and
`correcting` keeps the two in step.
"""
