import pytest


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_compiled_code_that_was_cut_short_is_named(suffix, start, tmp_path):
    def ask():
        run = start("equity", "AsKs", "QhQd", "--board", "2c7d9h", NUMBA_CACHE_DIR=tmp_path)
        return run.communicate()[1], run.returncode

    assert ask()[1] == 0
    for file in tmp_path.rglob(f"*.{suffix}"):
        file.write_bytes(file.read_bytes()[: 0 if suffix == "nbi" else 50])
    complaint, status = ask()
    assert status == 2 and "Traceback" not in complaint
    assert f"Delete {file.parent}" in " ".join(complaint.split())
