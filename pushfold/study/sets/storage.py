"""The results file of a set: a NumPy `.npz` of a JSON index and arrays. `schema` has their keys."""

import io
import json
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from pushfold.errors import InputError, quote
from pushfold.files import replacing
from pushfold.study.sets.former_results import read_version_1, read_version_2
from pushfold.study.sets.results import (
    SetResults,
)
from pushfold.study.sets.schema import restored, stored

RESULTS_FILE = "results.npz"
FORMAT_VERSION = 4  # it only adds keys to version 3

_DAMAGED = "is damaged, or is not a pushfold results file"
_READERS = {1: read_version_1, 2: read_version_2, 3: restored, 4: restored}


def write_results(results: SetResults, path: Path) -> SetResults:
    """Returns them `as_stored`."""
    content = _content(results)
    if not path.is_file() or path.read_bytes() != content:
        with replacing(path) as file:
            file.write(content)
    return _read(content)


def as_stored(results: SetResults) -> SetResults:
    """As a later run will read them, so that both draw the same."""
    return _read(_content(results))


def _content(results: SetResults) -> bytes:
    index, arrays = stored(results, FORMAT_VERSION)
    content = io.BytesIO()
    np.savez_compressed(content, index=np.frombuffer(json.dumps(index).encode(), "u1"), **arrays)
    return content.getvalue()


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
    version = index["format_version"]
    if version > FORMAT_VERSION:
        raise _LaterVersionError
    return _READERS[version](index, arrays)
