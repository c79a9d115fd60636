import json
import os
import signal
import subprocess
import sys
import tempfile
import warnings

import pytest
from hypothesis import Phase, settings

import pushfold
from pushfold.cli import main

# Shrinking a failure would take many minutes of solving.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("seeded")

SMALL_SET = """
format_version = 1
name = "Home <b>game</b> $5 & $10"
formats = ["png", "csv", "pdf", "svg"]

[breakeven]
perfect = true

[breakeven.ranges]
"Very tight" = "66+,AT+,A8s+"
"</script><img src=x onerror=alert(1)>" = "22+,AK:0.5"

[call]
top = [50]

[[nash]]
stacks = { from = 1, to = 16, step = 0.5 }
antes = [0, "12.5%"]
sheets = [10]

[[nash]]
players = 3
stacks = [5, 10]
payouts = [50, 30, 20]
compare_chips = true

[bluffing]
bets = [0.5, 1]
"""


def pytest_configure(config):
    """Every run counts afresh, and leaves the user's cache alone.

    To save the counting while working on something else, name a folder to keep the tables in.
    """
    if sys.platform == "darwin":  # NumPy 2 gives false warnings on Apple's M4
        config.addinivalue_line(
            "filterwarnings", "ignore:.*encountered in (matmul|dot):RuntimeWarning"
        )
    if kept := os.environ.get("PUSHFOLD_TEST_CACHE_DIR"):
        os.environ["PUSHFOLD_CACHE_DIR"] = kept
        return
    cache = tempfile.TemporaryDirectory(prefix="pushfold-tests-")
    config.add_cleanup(cache.cleanup)
    os.environ["PUSHFOLD_CACHE_DIR"] = cache.name


class Run:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    # The program sets this for the rest of its process.
    monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["pushfold", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Run(stopped.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def start(tmp_path):
    """Starts the program in a process of its own, with extra environment variables."""

    def started(*arguments, stdout=subprocess.PIPE, **variables):
        command = [sys.executable, "-m", "pushfold", *map(str, arguments)]
        environment = os.environ | {name: str(value) for name, value in variables.items()}
        # A suite that is started in the background ignores Ctrl-C, and a child would inherit that.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            streams = {"stdout": stdout, "stderr": subprocess.PIPE, "text": True}
            return subprocess.Popen(command, cwd=tmp_path, env=environment, **streams)
        finally:
            signal.signal(signal.SIGINT, before)

    return started


@pytest.fixture(scope="session")
def small_set(tmp_path_factory):
    """The output folder of a set with every kind of chart."""
    folder = tmp_path_factory.mktemp("small-set")
    (folder / "set.toml").write_text(SMALL_SET, "utf-8")
    with warnings.catch_warnings():
        warnings.simplefilter("error", pushfold.PushfoldWarning)
        pushfold.make_charts(folder / "set.toml", out=folder / "out")
    return folder / "out"


@pytest.fixture
def empty_cache(monkeypatch, tmp_path_factory):
    """For a test that counts solves, or changes the solver. Call it to empty the cache again."""

    def empty():
        folder = tmp_path_factory.mktemp("cache") / "solves"
        monkeypatch.setattr("pushfold.solving.cache.solves_folder", lambda: folder)
        return folder

    empty.folder = empty()
    return empty
