"""Making the library of solved flops: `sampling` picks pots, `solving` solves, `fitting` packs."""
