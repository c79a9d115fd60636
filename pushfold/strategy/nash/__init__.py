"""Push/fold equilibria for two to nine seats.

`game` lays out the decisions and their payoffs. `chances` and `showdowns` say how likely each
action and each finish is, and `valuation` turns them into every hand's gain, and the
exploitability. `solver` improves the ranges by Newton steps, built from `slopes` and `pivoting`.
"""
