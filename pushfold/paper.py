"""Page sizes, in points."""

from pushfold.errors import unknown

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}

# What is drawn fits both papers, with a margin that any printer can keep.
WIDTH, HEIGHT = 530.0, 712.0
SMALLEST_TYPE = 7.0


def paper_size(name: str) -> tuple[float, float]:
    if str(name).lower() not in PAPERS:
        raise unknown("paper", name, PAPERS)
    return PAPERS[name.lower()]


PANELS_ON_PAGE = 6  # grids. With more, a hand's name would be too small to read at arm's length.
