"""Ranges: weights on the 1,326 combos, and the notation that players write them in."""
