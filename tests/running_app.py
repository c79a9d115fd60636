"""`pushfold app` as a process of its own, on loopback."""

import http.client
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import psutil

# It stands in for a home network with a second loopback address.
SHARING = (
    "from pushfold.app import serving; serving.home_addresses = lambda: ['127.0.0.2'];"
    "from pushfold.cli import main; main()"
)


class RunningApp:
    def __init__(self, process):
        self.process, self.address = process, process.stdout.readline().strip()
        parts = urlsplit(self.address)
        self.port, [self.token] = parts.port, parse_qs(parts.query)["token"]

    def send(self, path, body=None, token=True, host="127.0.0.1", **headers):
        """The open connection. Underscores in a header's name are dashes."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"Authorization": f"Bearer {self.token}"} if token else {}
        content = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection = http.client.HTTPConnection(host, self.port, timeout=300)
        connection.request("GET" if body is None else "POST", path, content, headers)
        return connection

    def ask(self, *what, **how):
        """The status, and the last line of the body: as JSON if it is that."""
        response = self.send(*what, **how).getresponse()
        content = response.read().decode()
        is_json = "json" in response.getheader("content-type")
        return response.status, json.loads(content.splitlines()[-1]) if is_json else content

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        return [each for each in children if "popen_loky" in " ".join(each.cmdline())]

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(30)


@contextmanager
def running(folder, *options, cache=None, script=None):
    start = ["-c", script] if script else ["-m", "pushfold"]
    command = [sys.executable, *start, "app", "--port", "0", "--no-open", *map(str, options)]
    variables = os.environ | ({"PUSHFOLD_CACHE_DIR": str(cache)} if cache else {})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, env=variables, **pipes) as process:
        try:
            yield RunningApp(process)
        finally:
            process.terminate()


def own_cache(folder):
    """With the tables that are counted already, and no solve or recent spot."""
    from pushfold.equity.cache import cache_folder

    for table in cache_folder().glob("*.counts"):
        (folder / table.name).symlink_to(table.absolute())
    return folder
