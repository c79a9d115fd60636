"""Who wins, counted exactly: the evaluator, the preflop counts and their cache.

Wins, ties and losses stay apart, as integers, and are divided last.
"""
