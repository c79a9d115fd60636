"""The results file of a set: a NumPy `.npz` of a JSON index and the arrays that it names.

In the index, a record is an object of its fields and its `record` name, and an array is
`{"array": its name in the archive}`.
"""

import io
import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np

from pushfold.cards import Floats
from pushfold.errors import InputError, quote
from pushfold.files import replacing
from pushfold.spot.blinds import Blinds
from pushfold.spot.decisions import Decision
from pushfold.spot.payoffs.storing import payoffs_from_data, payoffs_to_data
from pushfold.spot.spot import Opening
from pushfold.study.sets.results import (
    NashSeries,
    SetResults,
    SimpleChart,
    StackTable,
)
from pushfold.study.sets.setting import Pool, Setting, Swept
from pushfold.study.sets.version_1 import read_version_1
from pushfold.study.sets.version_2 import with_todays_positions

RESULTS_FILE = "results.npz"
FORMAT_VERSION = 3
GAIN_STEPS = 1000  # to the unit: gains are stored as whole steps

_DAMAGED = "is damaged, or is not a pushfold results file"
_RECORDS: dict[str, type[Any]] = {
    "set": SetResults,
    "table": StackTable,
    "series": NashSeries,
    "setting": Setting,
    "simple": SimpleChart,
    "decision": Decision,
    "blinds": Blinds,
    "opening": Opening,
    "pool": Pool,
}
_NAMES = {kind: name for name, kind in _RECORDS.items()}


def write_results(results: SetResults, path: Path) -> SetResults:
    """Returns them as a later run will read them, so that both draw the same."""
    arrays: dict[str, Any] = {}
    index = {"format_version": FORMAT_VERSION} | _packed(results, "", arrays)
    content = io.BytesIO()
    np.savez_compressed(content, index=np.frombuffer(json.dumps(index).encode(), "u1"), **arrays)
    if not path.is_file() or path.read_bytes() != content.getvalue():
        with replacing(path) as file:
            file.write(content.getbuffer())
    return _read(content.getvalue())


def read_results(path: Path) -> SetResults:
    try:
        return _read(path.read_bytes())
    except _LaterVersionError:
        raise InputError(f"{quote(path)} is from a later pushfold. Upgrade to read it.") from None
    except OSError as error:
        reason = f"cannot be read: {error.strerror}" if error.filename else _DAMAGED
        raise InputError(f"{quote(path)} {reason}.") from None
    except Exception:  # zip, zlib, NumPy and JSON each have several errors for a flipped bit
        raise InputError(f"{quote(path)} {_DAMAGED}.") from None


class _LaterVersionError(Exception):
    pass


def _read(content: bytes) -> SetResults:
    arrays = {}
    with ZipFile(io.BytesIO(content)) as archive:
        for name in archive.namelist():
            # Read whole, since only that checks the member's CRC.
            member = io.BytesIO(archive.read(name))
            arrays[name.removesuffix(".npy")] = np.load(member)
    index = json.loads(arrays["index"].tobytes())
    version = index.pop("format_version")
    if version > FORMAT_VERSION:
        raise _LaterVersionError
    results = read_version_1(index, arrays) if version == 1 else _unpacked(index, arrays)
    if not isinstance(results, SetResults):
        raise TypeError
    return with_todays_positions(results) if version == 2 else results


def _packed(value: Any, name: str, arrays: dict[str, Any]) -> Any:
    if isinstance(value, np.ndarray):
        arrays[name] = _gain_planes(value) if name.endswith(".gains") else value
        return {"array": name}
    if isinstance(value, tuple):
        return [_packed(item, f"{name}.{n}", arrays) for n, item in enumerate(value)]
    if name.endswith(".payoffs"):
        return {"record": "payoffs"} | payoffs_to_data(value)
    if not is_dataclass(value):
        return value
    return {"record": _NAMES[type(value)]} | {
        f.name: _packed(getattr(value, f.name), f"{name}.{f.name}".lstrip("."), arrays)
        for f in fields(value)
    }


def _unpacked(entry: Any, arrays: Mapping[str, Any]) -> Any:
    if isinstance(entry, list):
        return tuple(_unpacked(item, arrays) for item in entry)
    if not isinstance(entry, dict):
        return entry
    if name := entry.get("array"):
        return _gains(arrays[name]) if name.endswith(".gains") else arrays[name]
    if entry["record"] == "payoffs":
        return payoffs_from_data({key: entry[key] for key in entry.keys() - {"record"}})
    values = {key: _unpacked(value, arrays) for key, value in entry.items()}
    if "swept" in values:
        values["swept"] = Swept(values["swept"])
    return _RECORDS[values.pop("record")](**values)


def _gain_planes(gains: Floats) -> Any:
    """[byte, depth, decision, hand] of the changes from depth to depth, which deflate best so.

    The changes 0, -1, 1, -2... are numbered 0, 1, 2, 3..., so that most high bytes are zero.
    """
    changes = np.diff(np.rint(gains * GAIN_STEPS), axis=0, prepend=0).astype(np.int64)
    numbers = changes << 1 ^ changes >> 63
    return np.array([numbers >> 8 * byte & 255 for byte in range(4)], np.uint8)


def _gains(planes: Any) -> Floats:
    numbers = np.tensordot(256 ** np.arange(4, dtype=np.int64), planes, 1)
    return np.asarray(np.cumsum(numbers >> 1 ^ -(numbers & 1), axis=0) / GAIN_STEPS)
