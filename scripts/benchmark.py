#!/usr/bin/env python3
"""Measure pushfold against its targets and its peers. Needs Linux and the `benchmark` extra.

Name groups to run only those: `python scripts/benchmark.py counts nash`. Times are medians. The
tables and compiled code live in a scratch folder, so the user's cache is neither used nor changed.
"""

import os
import pkgutil
import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import benchmarks


def main(scratch: Path) -> None:
    # Before any import of Numba, which reads the environment once.
    os.environ["PUSHFOLD_CACHE_DIR"] = str(scratch / "tables")
    os.environ["NUMBA_CACHE_DIR"] = str(scratch / "code")
    # Keep bytecode, as Python does unless told not to, so that a warm run compiles nothing.
    os.environ["PYTHONPYCACHEPREFIX"] = str(scratch / "bytecode")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    modules = [f"benchmarks.{module.name}" for module in pkgutil.iter_modules(benchmarks.__path__)]
    groups = {
        group.__name__: group
        for module in modules
        for group in getattr(import_module(module), "GROUPS", ())
    }
    if set(sys.argv[1:]) - set(groups):
        sys.exit(f"Choose from: {', '.join(groups)}")
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or ["unknown"]
    print(f"{processor[0]}, {len(os.sched_getaffinity(0))} cores, Python {sys.version.split()[0]}")
    for name in sys.argv[1:] or groups:
        groups[name]()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="pushfold-benchmark-") as folder:
        main(Path(folder))
