"""Making the flop model.

`sampling` picks pots and `solving` solves them. `fitting` packs the library, and `training` makes
the networks.
"""
