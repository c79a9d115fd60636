"""The hash by which stored solves are known to be still right."""

import shutil

import pytest

from pushfold.study.sets import fingerprint


@pytest.mark.parametrize(
    ("edited", "solves_again"),
    [("nash/full/bunching.py", True), ("spot/payoffs/icm.py", True), ("report/wording.py", False)],
)
def test_only_an_edit_to_what_solves_changes_it(edited, solves_again, tmp_path, monkeypatch):
    before = fingerprint.solver_fingerprint(), fingerprint.package_fingerprint()
    copy = tmp_path / "pushfold"
    shutil.copytree(fingerprint._PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__"))
    (copy / edited).write_bytes((copy / edited).read_bytes() + b"EDITED = True\n")
    monkeypatch.setattr(fingerprint, "_PACKAGE", copy)
    monkeypatch.setattr(fingerprint, "_hash", fingerprint._hash.__wrapped__)
    assert (fingerprint.solver_fingerprint() != before[0]) == solves_again
    assert fingerprint.package_fingerprint() != before[1]
