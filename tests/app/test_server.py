"""The app's server, as a script and as a stranger meet it."""

import json
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from running_app import SHARING, own_cache, running

from pushfold.app.routes import LARGEST_QUESTION, LARGEST_UPLOAD, App
from pushfold.app.worker import MOST_WAITING
from pushfold.solving.question import read_question

ROUTES = [(route.path, None if "GET" in route.methods else {}) for route in App(None).routes.routes]
QUICK = {"stacks": [30, 70], "payouts": [65, 35]}
LONG = {"stacks": [21.3] * 9, "bb_ante": 1}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    (folder / "secret.txt").write_text("50,30")
    with running(folder, cache=own_cache(tmp_path_factory.mktemp("cache"))) as found:
        yield found


def command(*words):
    return subprocess.run(
        [sys.executable, "-m", "pushfold", *words], capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("name", "keywords", "words"),
    [
        ("icm", QUICK, "--stacks 30,70 --payouts 65,35"),
        ("breakeven", {"call": "66+,AT+,A8s+", "ante": "10%"}, "--call 66+,AT+,A8s+ --ante 10%"),
        ("breakeven", {"pool": "low-stakes"}, "--pool low-stakes"),
        ("nash", {"stacks": [10, 10]}, "--stacks 10,10"),
        ("preflop", {"stacks": "6,9", "seat": "SB"}, "--stacks 6,9 --seat SB"),
    ],
)
def test_a_script_gets_the_commands_json(app, name, keywords, words):
    status, found = app.ask(f"/api/{name}", keywords)
    expected = json.loads(command(name, *words.split(), "--json").stdout)
    assert status == 200
    assert found.keys() == expected.keys()
    if name == "preflop":  # a solve's last digits may depend on what its process did before
        found, expected = ([seat["ev"] for seat in each["seats"]] for each in (found, expected))
        expected = pytest.approx(expected, abs=1e-4)
    assert found == expected


def test_bad_input_gets_the_commands_words(app):
    said = command("nash", "--stacks", "10,ten").stderr.strip().removeprefix("Error: ")
    assert app.ask("/api/nash", {"stacks": "10,ten"}) == (400, {"error": said})


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (b"{", "JSON object"),
        (b"[" * 100_000, "JSON object"),
        (b"\xff", "JSON object"),
        ([10, 10], "JSON object"),
        ({}, "'stacks' is missing"),
        ({"stacks": [10, 10], "antes": 1}, "Did you mean 'ante'"),
        ({"stacks": [10, 10], "out": "here"}, "Unknown keyword"),
        ({"stacks": {"a": None}}, "stack"),
        ({"stacks": [10, 10], "ante": [[]]}, "ante"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_gets_400(app, body, said):
    status, found = app.ask("/api/nash", body)
    assert status == 400
    assert said in found["error"]


@pytest.mark.parametrize("route", ["/api/nash", "/api/preflop", "/page/spot"])
@pytest.mark.parametrize(
    "keywords",
    [
        {"payouts": "@{}"},
        {"payouts": "{}"},
        {"payouts": "50,30", "field": "@{}"},
        {"payouts": "50,30", "field": "{}"},
        {"payouts": "50,30", "mystery": "@{}"},
        {"locks": "BB:SB=@{}"},
        {"locks": "BB:SB=@{}#name"},
        {"locks": "BB:SB={}"},
        {"after": "SB all-in=@{}"},
        {"pool": "{}"},
        {"pool": "@{}"},
    ],
    ids=str,
)
def test_no_request_reads_a_file_or_learns_of_one(app, route, keywords):
    def error(name):
        named = {key: text.format(name) for key, text in keywords.items()}
        return app.ask(route, {"stacks": [9, 9], **named})[1]["error"].replace(name, "")

    assert error("secret.txt") == error("secrex.txt").replace("secrex", "secret")


@pytest.mark.parametrize(("path", "body"), [*ROUTES, ("/nowhere", None)])
def test_every_route_is_guarded(app, path, body):
    def status(**how):
        return app.ask(path, body, **how)[0]

    assert status(token=False) == 401
    assert status(token=False, Authorization="Bearer \xe9", Cookie=f"pushfold-{app.port}=") == 401
    assert status(Host=f"example.test:{app.port}") == status(Host="127.0.0.1") == 403
    for origin in ("http://example.test", f"http://127.0.0.1:{app.port + 1}", "null"):
        assert status(Origin=origin) == 403
    assert status(Sec_Fetch_Site="same-site", Sec_Fetch_Mode="no-cors") == 403


def test_the_token_in_the_address_becomes_a_cookie(app):
    opened = app.send(f"/?token={app.token}", token=False).getresponse()
    cookie, *flags = opened.getheader("set-cookie").split("; ")
    assert {"HttpOnly", "SameSite=Lax"} <= set(flags)
    assert app.token not in opened.read().decode()
    own = {"Cookie": cookie, "Origin": f"http://127.0.0.1:{app.port}"}
    assert app.ask("/api/icm", QUICK, token=False, **own)[0] == 200
    assert not app.send("/?token=wrong", token=False).getresponse().getheader("set-cookie")


@pytest.mark.parametrize("path", ["/secret.txt", "/../secret.txt", "/page/%2e%2e/secret.txt"])
def test_no_file_is_served(app, path):
    assert app.ask(path)[0] == 404


def test_only_loopback_is_bound(app):
    sockets = psutil.Process(app.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize(
    ("path", "limit"), [("/api/icm", LARGEST_QUESTION), ("/page/review", LARGEST_UPLOAD)]
)
def test_a_body_over_its_limit_is_refused_unread(app, path, limit):
    kind = "multipart/form-data; boundary=x"
    assert app.ask(path, b"", Content_Length=str(limit + 1), Content_Type=kind)[0] == 413


@pytest.mark.parametrize(
    "pasted",
    [
        {"payouts": "Place\tPrize\n1\t$1,000.00\n2\t$600.00"},
        {"payouts": "50,30,20", "field": "Ann 12\nBob 30"},
    ],
)
def test_the_command_of_a_pasted_table_asks_the_same(pasted):
    question = read_question([10, 10, 10], **pasted)
    words = shlex.split(question.command)
    again = {name: words[words.index(f"--{name}") + 1] for name in pasted}
    assert read_question([10, 10, 10], **again).spot == question.spot


def test_an_error_on_the_page_names_its_field(app):
    spot = {"stacks": ["9", "9", "9"], "ante": "0.1", "payouts": "50,30", "after": "BTN raise"}
    for field, bad in (
        ("stacks", ["9", "x"]),
        ("ante", "-1"),
        ("payouts", "?"),
        ("after", "CO fold"),
    ):
        assert app.ask("/page/spot", spot | {field: bad})[1]["field"] == field


@pytest.mark.slow
def test_too_many_waiting_solves_are_refused_and_those_that_leave_are_dropped(app):
    waiting = [app.send("/api/preflop", LONG) for _ in range(MOST_WAITING)]
    with ThreadPoolExecutor(1) as beside:
        assert beside.submit(app.ask, "/page/recent").result(20)[0] == 200
    time.sleep(0.5)
    assert app.ask("/api/icm", QUICK)[0] == 429
    for connection in waiting:
        connection.close()
    while (status := app.ask("/api/icm", QUICK)[0]) == 429:
        time.sleep(0.1)
    assert status == 200


@pytest.mark.slow
def test_a_page_that_leaves_stops_its_solve(app):
    """Solves take turns, so one that went on would be among the recent spots by the next answer."""
    leaving = app.send("/page/spot", spot := LONG | {"after": "UTG limp, UTG1 limp, LJ limp"})
    response = leaving.getresponse()
    assert "progress" in json.loads(response.readline())
    response.close()
    leaving.close()
    assert app.ask("/api/icm", QUICK)[0] == 200
    assert spot not in [each["spot"] for each in app.ask("/page/recent")[1]["spots"]]


@pytest.mark.slow
def test_a_worker_that_dies_is_replaced(app):
    solving = app.send("/page/spot", LONG | {"stacks": [22.1] * 9}).getresponse()
    assert "progress" in json.loads(solving.readline())
    for worker in app.workers():
        worker.kill()
    assert "A new one is ready" in json.loads(solving.read().splitlines()[-1])["error"]
    assert app.ask("/api/icm", QUICK)[0] == 200
    for worker in app.workers():  # and one that dies while it is idle is not missed
        worker.kill()
    time.sleep(0.5)
    assert app.ask("/api/icm", QUICK)[0] == 200


@pytest.mark.slow
def test_recent_spots_outlast_a_restart_and_no_process_does(tmp_path):
    cache, spot = own_cache(tmp_path), {"stacks": ["4", "5"], "seat": "SB"}
    with running(tmp_path, cache=cache) as first:
        first.ask("/page/spot", spot)
        workers = first.workers()
        assert first.stop() in (130, 0)  # 0 where the tests run with Ctrl-C ignored
        assert first.process.stderr.read() == ""
    assert workers
    assert not psutil.wait_procs(workers, 10)[1]
    with running(tmp_path, cache=cache) as second:
        assert second.token != first.token
        assert [each["spot"] for each in second.ask("/page/recent")[1]["spots"]] == [spot]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere loopback has one address")
def test_sharing_serves_the_home_address_too_and_says_who_can_reach_it(tmp_path):
    with running(tmp_path, "--share", script=SHARING) as app:
        assert app.ask("/page/recent", host="127.0.0.2")[0] == 200
        assert app.ask("/page/recent", host="127.0.0.2", token=False)[0] == 401
        app.stop()
        said = app.process.stdout.read()
    assert app.address.replace("127.0.0.1", "127.0.0.2") in said
    assert "Anyone on this network" in said
    assert said.count("\x1b[7m") > 100  # the code's light squares


def test_a_missing_folder_and_a_port_in_use_are_bad_input(app):
    for options, said in (
        (["nowhere"], "not a folder"),
        (["--port", str(app.port)], "another --port"),
    ):
        ended = command("app", "--no-open", *options)
        assert ended.returncode == 2
        assert said in ended.stderr
