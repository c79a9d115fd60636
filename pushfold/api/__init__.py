"""The public functions and their results: text in, frozen dataclasses out.

pandas, matplotlib and Numba are imported inside the functions that need them.
"""
