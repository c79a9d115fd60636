"""What to do: the table and its pots, break-even stacks, calls, bluffs, ICM and Nash.

Amounts are in big blinds, and a stack is what a seat holds before it posts anything.
"""
