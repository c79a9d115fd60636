"""Make the flop model that ships with the package, from this project's own solves.

A run that is stopped goes on from its folder.
"""

import argparse
import pickle
from dataclasses import asdict
from functools import partial
from pathlib import Path

import numpy as np

from flop_model.solving import solve_table
from flop_model.training import seats_of, train
from pushfold.cores import one_blas_thread
from pushfold.preflop.flops import network as shipped
from pushfold.processes import shared_map

TABLES = 1200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the solved pots")
    parser.add_argument("--tables", type=int, default=TABLES)
    parser.add_argument("--out", type=Path, default=Path(shipped.__file__).with_name(shipped.FILE))
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for _ in shared_map(partial(solve_table, options.folder), range(options.tables)):
        pass
    tables = [pickle.loads(path.read_bytes()) for path in sorted(options.folder.glob("*.pickle"))]
    with one_blas_thread():
        seats = seats_of(tables)
        network, errors = train(seats)
    print(f"{sum(map(len, tables)):,} pots, from {len(tables):,} tables.")
    for name, rows in (("two", seats.sizes == 2), ("three or four", seats.sizes > 2)):
        fine = errors[rows & (seats.inputs[:, 0] == 0)]
        print(
            f"Beside {len(fine):,} unseen seats in fine solves of {name}: {fine.mean():.4f} pots."
        )
    arrays = asdict(network)
    arrays |= dict(zip(shipped.LAYERS, arrays.pop("layers"), strict=True))
    np.savez_compressed(options.out, **arrays)


if __name__ == "__main__":
    main()
