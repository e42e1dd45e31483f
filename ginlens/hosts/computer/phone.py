"""`--phone`: the link and its QR code, and a second, HTTPS port for live mode."""

import asyncio
import socket
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from ipaddress import ip_address

import ifaddr
import segno
import uvicorn
from starlette.types import ASGIApp

from ginlens.hosts.computer import credentials
from ginlens.page.setup import SETUP
from solver.errors import InputError

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale")


def prepare(listens_on: str, address: str | None, port: int) -> str:
    """Prints the QR code, and gives the ending that a link needs to be let in."""
    addresses = [socket.gethostbyname(address)] if address else local_addresses()
    if not addresses:
        raise InputError("This computer is on no network: join the phone's Wi-Fi or its hotspot.")
    SETUP.key = credentials.link_key()
    SETUP.secure = listens_on, port + 1, credentials.certificate(addresses)
    ending = f"/?key={SETUP.key}"
    SETUP.phone_link, *others = (f"http://{host}:{port}{ending}" for host in addresses)
    can_draw = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(SETUP.phone_link).terminal(compact=can_draw, border=2)
    print(f"Scan this with a phone on the same network, or open {SETUP.phone_link}")
    for link in others:
        print(f"If that does not load, try {link}")
    return ending


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses, with the likeliest to be the home network first."""
    found = [
        (
            adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS),
            not ip.ip.startswith("192."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (ip_address(ip.ip).is_loopback or ip_address(ip.ip).is_link_local)
    ]
    return [address for *_, address in sorted(found)]


class _SecondServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl+C is left to the first server, which stops this one


@asynccontextmanager
async def also_over_https(app: ASGIApp) -> AsyncIterator[None]:
    if SETUP.secure is None:
        yield
        return
    host, port, certificate = SETUP.secure
    config = uvicorn.Config(
        app, host, port, lifespan="off", ssl_certfile=certificate, log_config=None,
        access_log=False, ws_max_size=200 * 2**20, timeout_graceful_shutdown=1,
    )  # fmt: skip
    server = _SecondServer(config)
    serving = asyncio.create_task(server.serve())
    try:
        yield
    finally:
        server.should_exit = True
        await serving
