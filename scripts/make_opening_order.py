"""Write the order behind an opener's top x%, from this project's own solves of full tables."""

import numpy as np

import pushfold
from pushfold.cards import HANDS
from pushfold.pricing.ranking import OPENING_FILE

DEPTHS = (20, 25, 30)
_CLEAR = 0.1  # bb: a hand that gains or loses so much at a seat is all but counted in or out


def main() -> None:
    gains = []
    for depth in DEPTHS:
        solved = pushfold.solve_preflop([depth] * 9, bb_ante=1)
        for seat in solved.seats[:-2]:
            by_action = np.array(list(solved.decision(seat.position).gain.values()))
            gains.append(by_action[:, 1:].max(axis=1))
    # First by how many seats open the hand. Its gain settles the rest, at the top and the bottom.
    scores = (np.tanh(np.array(gains) / _CLEAR) + np.array(gains)).sum(axis=0)
    order = np.array(HANDS)[np.argsort(-scores, kind="stable")].reshape(13, 13)
    OPENING_FILE.write_text("".join(" ".join(row) + "\n" for row in order), "ascii")


if __name__ == "__main__":
    main()
