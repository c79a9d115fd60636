"""The sheet to play from: one plain play for each hand, over a band of stacks."""
