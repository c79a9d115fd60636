"""The sockets, and the server on them."""

import asyncio
import ipaddress
import secrets
import socket
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import ifaddr
import uvicorn

from pushfold.app.guard import Guard
from pushfold.app.routes import App
from pushfold.errors import InputError, quote

LOOPBACK, USUAL_PORT = "127.0.0.1", 8169
_HOME_NETWORKS = tuple(map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


def home_addresses() -> list[str]:
    """This machine's on private networks, the likeliest first. A public one is never served."""
    own = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4]
    return [
        str(ip) for home in _HOME_NETWORKS for ip in own if ipaddress.ip_address(str(ip)) in home
    ]


def serve(
    folder: Path | None, port: int | None, share: bool, announce: Callable[[list[str]], None]
) -> None:
    """Until Ctrl-C. It `announce`s the addresses, loopback's first, once they can be opened."""
    if folder and not folder.is_dir():
        raise InputError(f"{quote(folder)} is not a folder. Name the one that charts wrote.")
    hosts, token = [LOOPBACK, *(home_addresses() if share else ())], secrets.token_urlsafe(24)
    if share and len(hosts) < 2:
        raise InputError("This machine is on no home network. Join one, or leave out --share.")
    with ExitStack() as stack:
        sockets = [stack.enter_context(_first_socket(port))]
        port = int(sockets[0].getsockname()[1])
        sockets += [stack.enter_context(_listening(host, port)) for host in hosts[1:]]
        stack.callback((app := App(folder)).close)
        guarded = Guard(app.routes, token, (*hosts, "localhost"), port)
        config = uvicorn.Config(
            guarded,
            lifespan="off",
            ws="none",
            log_level="critical",  # and so no token is logged
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        announce([f"http://{host}:{port}/?token={token}" for host in hosts])

        async def run() -> None:
            app.warm_up()
            await uvicorn.Server(config).serve(sockets)

        asyncio.run(run())


def _first_socket(port: int | None) -> socket.socket:
    """A browser keeps the drill's record by the port, so the usual one is tried first."""
    try:
        return _listening(LOOPBACK, USUAL_PORT if port is None else port)
    except InputError:
        if port is not None:
            raise
        return _listening(LOOPBACK, 0)


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        reason = (error.strerror or "").partition(" (")[0]
        raise InputError(f"Cannot serve on {host}:{port}: {reason}. Give another --port.") from None
