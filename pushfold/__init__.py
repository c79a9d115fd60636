"""Exact push/fold charts for short-stacked No-Limit Hold'em."""

__version__ = "1.0.0"
