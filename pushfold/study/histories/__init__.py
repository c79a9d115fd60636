"""A player's own hands: reading the files that poker sites save, and judging the decisions.

`reading` leads from `sources` through `parsing` to a `raw_hand`, which `betting` and `checks`
make a `Hand`. `sites`, `site_dialects`, `ipoker` and `pokernow` say how each site writes one.

`reviewing` finds the hero's `situations`, and from the `tournaments` what each was played for.
`lines` turns the real betting into a question. But for `plain_folds`, its solution gives the
`verdicts`, which add up to `leaks`.
"""
