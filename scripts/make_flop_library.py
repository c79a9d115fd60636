"""Make the library of solved flops that ships with the package. It takes about 45 minutes.

Each round plays random tables and solves the pots that they come to, so the library is made from
this project's own solves alone. The networks correct it, so run `make_flop_networks.py` afterwards.
"""

import argparse
import time
from dataclasses import asdict
from itertools import count
from pathlib import Path

import numpy as np

from flop_library.fitting import fit, hand_traits
from flop_library.sampling import sample_table
from flop_library.solving import solve_entry
from pushfold.cards import Floats, Integers
from pushfold.cores import one_blas_thread
from pushfold.equity.kernels import on_all_cores
from pushfold.preflop.flops import library as shipped
from pushfold.preflop.flops.buckets import bucket_table, every_flop
from pushfold.preflop.flops.library import Library, Pots

ROUNDS = (120, 240, 360, 480, 600, 360)  # heads-up pots. The last round's are all for prizes.
_SHARING = 60  # so many pots are solved on the same turns and rivers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the solved pots (1 GB), to go on from")
    parser.add_argument("--rounds", type=int, default=len(ROUNDS), help="stop after so many")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    traits = hand_traits(bucket_table(every_flop(np.random.default_rng(0))))
    paths = [options.folder / f"round-{number}.npz" for number in range(options.rounds)]
    start = time.monotonic()
    for number, path in enumerate(paths):
        if not path.exists():
            with one_blas_thread():
                pots = _sampled(traits, number)
                np.savez(path, *pots, _solved(pots, number))
            print(
                f"Round {number + 1} is solved, after {time.monotonic() - start:.0f} s.", flush=True
            )
    arrays = asdict(_fitted(paths, traits))
    arrays |= {name: arrays[name].astype(np.float16) for name in shipped.HALVED}
    np.savez_compressed(Path(shipped.__file__).with_name(shipped.FILE), **arrays)


def _sampled(traits: Floats, number: int) -> Pots:
    def sample(table: int) -> Pots:
        random = np.random.default_rng((1, number, table))
        return sample_table(traits, random, prizes=number == len(ROUNDS) - 1)

    found: list[Pots] = []
    for first in count(step=10):
        found += on_all_cores(sample, range(first, first + 10))
        if sum(len(pots.sprs) for pots in found) >= ROUNDS[number]:
            break
    return Pots(*(np.concatenate(column)[: ROUNDS[number]] for column in zip(*found, strict=True)))


def _solved(pots: Pots, number: int) -> Floats:
    def solve(task: tuple[int, Integers]) -> Floats:
        pot, boards = task
        random = np.random.default_rng((2, number, pot))
        return solve_entry(pots.sprs[pot], pots.risks[pot], pots.ranges[pot], boards, random)

    tables = np.empty((len(pots.sprs), 1 + len(shipped.SIZES), 169, 169), np.float32)
    for first in range(0, len(tables), _SHARING):
        boards = bucket_table(every_flop(np.random.default_rng((3, number, first))))
        part = range(first, first + _SHARING)
        tables[part] = list(on_all_cores(solve, [(pot, boards) for pot in part]))
    return tables


def _fitted(paths: list[Path], traits: Floats) -> Library:
    rounds = [list(np.load(path).values()) for path in paths]
    *pots, tables = (np.concatenate(column) for column in zip(*rounds, strict=True))
    return fit(Pots(*pots), tables, traits)


if __name__ == "__main__":
    main()
