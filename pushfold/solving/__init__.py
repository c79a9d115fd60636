"""From a `question` to its `Solution`, by either solver, through one `cache`."""
