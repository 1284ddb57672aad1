"""Every browser comes in by the gate, which refuses other origins and asks for codes."""

import asyncio
import errno
import ipaddress
import re
import secrets
import socket
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from html import escape
from importlib.resources import files
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

import psutil
from aiohttp import ClientError, ClientSession, WSMsgType, hdrs, web
from aiohttp.typedefs import Handler

from animarium.core.errors import InputError
from animarium.lab.serving.address import SECRET_HEADER, Address, same_secret

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""A code has none that could be taken for another."""
CODE_LENGTH, TRIES_PER_MINUTE = 6, 40
COOKIE_SECONDS = 365 * 24 * 3600
HEADERS = {
    "Content-Security-Policy": "connect-src 'self' data: blob:; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_STYLE = (
    "body{font:17px sans-serif;max-width:60em;margin:2em auto;padding:0 1em}"
    "input,select,button{font:inherit;min-height:40px;margin:.2em .4em .2em 0}"
    "td,th{text-align:left;padding:.3em 1em .3em 0}.trouble{color:#c22}"
)


def is_loopback(host: str | None) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host or "").is_loopback
    return host == "localhost"


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))


class Code:
    """A code may be typed in any case and with gaps. Only so many guesses are heard."""

    def __init__(self, text: str) -> None:
        self.text, self._wrong = text, dict[str | None, deque[float]]()

    def check(self, request: web.Request, typed: object) -> None:
        wrong = self._wrong.setdefault(request.remote, deque(maxlen=TRIES_PER_MINUTE))
        if len(wrong) == TRIES_PER_MINUTE and time.monotonic() < wrong[0] + 60:
            raise InputError("There have been too many wrong codes. Wait for a minute.")
        if not same_secret(re.sub(r"[\s-]", "", str(typed)).upper(), self.text):
            wrong.append(time.monotonic())
            raise InputError("That is not the code.")


def make_app(host: str, most_bytes: int = 2**16) -> web.Application:
    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        origin = request.headers.get(hdrs.ORIGIN)
        if origin is not None and origin.partition("://")[2] != request.host:
            raise web.HTTPForbidden(text="A page from another address may not use this lab.")
        # Any name can be made to point at 127.0.0.1, and its pages would then seem to be ours.
        if is_loopback(host) and not is_loopback(urlsplit(f"//{request.host}").hostname):
            raise web.HTTPForbidden(text="Open the lab by the address that it printed.")
        return await handler(request)

    return web.Application(middlewares=[guard], client_max_size=most_bytes)


def html_page(title: str, body: str, trouble: str = "", status: int = 200) -> web.Response:
    """Return a plain page. `body` is HTML, and the rest is text."""
    head = '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    top = f"<title>{escape(title)}</title><style>{_STYLE}</style><h1>{escape(title)}</h1>"
    text = f'{head}{top}<p class="trouble">{escape(trouble)}</p>{body}'
    return web.Response(text=text, content_type="text/html", headers=HEADERS, status=status)


def admit(cookie: str, secret: str, to: str) -> web.Response:
    """Return a redirection that gives the browser its secret."""
    response = web.Response(status=303, headers={hdrs.LOCATION: to})
    response.set_cookie(cookie, secret, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def wants_socket(request: web.Request) -> bool:
    return request.headers.get(hdrs.UPGRADE, "").lower() == "websocket"


@cache
def _lab_html() -> str:
    style, script = (
        files(__package__).joinpath(f"browser.{kind}").read_text("utf-8") for kind in ("css", "js")
    )
    before, end, after = (
        files("viser").joinpath("client/build/index.html").read_text("utf-8").rpartition("</head>")
    )
    return f'{before}<style>{style}</style><script type="module">{script}</script>{end}{after}'


def lab_page() -> web.Response:
    """Return viser's page. It opens a socket to the address that it came from."""
    return web.Response(text=_lab_html(), content_type="text/html", headers=HEADERS)


async def relay(request: web.Request, address: Address) -> web.WebSocketResponse:
    """Pass messages between a browser and a page server, until either goes."""
    protocols = request.headers.get(hdrs.SEC_WEBSOCKET_PROTOCOL, "").split(", ")
    browser = web.WebSocketResponse(protocols=protocols, compress=False, heartbeat=30)
    await browser.prepare(request)
    with suppress(ClientError, ConnectionError):
        async with (
            ClientSession(headers={SECRET_HEADER: address.secret}) as session,
            session.ws_connect(
                f"ws://127.0.0.1:{address.port}", protocols=protocols, max_msg_size=0
            ) as server,
        ):
            await asyncio.gather(_pass_on(browser, server), _pass_on(server, browser))
    await browser.close()
    return browser


async def _pass_on(source: Any, target: Any) -> None:
    with suppress(ConnectionError):
        async for message in source:
            if message.type == WSMsgType.BINARY:
                await target.send_bytes(message.data)
    await target.close()


def listen(host: str, port: int) -> socket.socket:
    """Take this port, or the next one that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for tried in range(port, port + 500):
        try:
            return socket.create_server((host, tried), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise InputError(f"--host {host}: cannot listen there: {error.strerror}") from None
    raise InputError(f"--port {port}: neither it nor those after it are free")


def addresses(listener: socket.socket) -> list[str]:
    """Return the addresses by which browsers can come, with those for other machines first."""
    host, port = listener.getsockname()[:2]
    hosts = [host]
    if ipaddress.ip_address(host).is_unspecified:
        cards = (own for card in psutil.net_if_addrs().values() for own in card)
        own = (c.address for c in cards if c.family == listener.family and "%" not in c.address)
        hosts = sorted(own, key=is_loopback)
    return [f"http://[{own}]:{port}" if ":" in own else f"http://{own}:{port}" for own in hosts]


@contextmanager
def serving(app: web.Application, listener: socket.socket) -> Iterator[None]:
    """Serve in another thread, which leaves signals to this one."""
    loop, runner = asyncio.new_event_loop(), web.AppRunner(app, shutdown_timeout=0.1)
    loop.set_default_executor(ThreadPoolExecutor(256))  # one may wait on each student's world
    loop.run_until_complete(runner.setup())
    loop.run_until_complete(web.SockSite(runner, listener).start())
    Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
