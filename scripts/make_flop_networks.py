"""Make the flop networks that ship with the package, from this project's own solves.

A run that is stopped goes on from its folder.
"""

import argparse
import pickle
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from flop_library.solving import solve_table
from flop_library.training import examples, train
from pushfold.cores import one_blas_thread
from pushfold.preflop.flops import network as shipped
from pushfold.preflop.flops.library import shipped_library
from pushfold.processes import shared_map

TABLES = 400


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the solved pots")
    parser.add_argument("--tables", type=int, default=TABLES)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for _ in shared_map(partial(solve_table, options.folder), range(options.tables)):
        pass
    tables = [pickle.loads(path.read_bytes()) for path in sorted(options.folder.glob("*.pickle"))]
    arrays: dict[str, Any] = {}
    for kind in shipped.KINDS:
        with one_blas_thread():
            rows = examples(tables, kind, shipped_library())
            network, errors = train(rows)
        before = rows.errors(0 * rows.best).mean()
        print(
            f"{kind}: {len(errors):,} seats. On tables that were not trained on, the mean error is "
            f"{errors.mean():.3f} pots, and {before:.3f} with no network."
        )
        arrays |= {f"{kind} {name}": array for name, array in asdict(network).items()}
    np.savez_compressed(Path(shipped.__file__).with_name(shipped.FILE), **arrays)


if __name__ == "__main__":
    main()
