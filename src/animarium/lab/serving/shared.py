"""This site shows every browser the same world. Off loopback it first asks for a code."""

import asyncio
import secrets
from collections.abc import Callable

from aiohttp import web

from animarium.core.errors import AnimariumError, InputError
from animarium.lab.serving import gate
from animarium.lab.serving.address import Address, same_secret

FORM = '<form><label>Code <input name="code" autofocus></label><button>Open</button></form>'


def shared_site(host: str, code: str | None, find: Callable[[], Address]) -> web.Application:
    """Return the site. `find` gives the page server's address, and may have to start it."""
    secret, lock = secrets.token_urlsafe(), gate.Code(code or "")
    cookie = f"animarium_{secrets.token_hex(4)}"  # a browser sends its cookies to every port

    async def enter(request: web.Request) -> web.StreamResponse:
        if code and not same_secret(request.cookies.get(cookie), secret):
            if "code" not in request.query:
                return gate.html_page("Animarium", FORM, status=403)
            try:
                lock.check(request, request.query["code"])
            except InputError as error:
                return gate.html_page("Animarium", FORM, str(error), 403)
            return gate.admit(cookie, secret, "/")
        if not gate.wants_socket(request):
            return gate.lab_page()
        try:
            return await gate.relay(request, await asyncio.to_thread(find))
        except AnimariumError as error:
            raise web.HTTPServiceUnavailable(text=str(error)) from None

    app = gate.make_app(host)
    app.router.add_get("/", enter)
    return app
