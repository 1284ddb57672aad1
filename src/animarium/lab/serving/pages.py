"""A page server gives each browser a page of one world. Only the gate can reach it."""

import contextlib
import io
import secrets
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import viser

from animarium.lab.experiments import Experiments
from animarium.lab.page.request_queue import POLL_SECONDS, RequestQueue
from animarium.lab.page.slider import Playhead
from animarium.lab.page.whole import Page
from animarium.lab.serving.address import SECRET_HEADER, Address, same_secret

FRAME_SECONDS = 0.05
DRAWING_SHARE = 0.25


class _Viser(viser.ViserServer):
    def request_share_url(self, verbose: bool = True) -> None:
        """Do nothing. Even with its button hidden, a page could ask for a tunnel to the outside."""


class PageServer:
    def __init__(self, shown: Experiments | Playhead, title: str = "Animarium") -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            self._server = server = _Viser("127.0.0.1", 0, title, verbose=False)
        self.address = Address(server.get_port(), secrets.token_urlsafe())
        self.pages: dict[int, Page] = {}
        self.greet: Callable[[Page], None] = lambda _: None
        """This is called with each new page, on that page's queue."""
        self.share = DRAWING_SHARE
        """Drawing may take this share of the time."""
        self.frame_seconds = FRAME_SECONDS
        self._shown, self._admitted = shown, set[int]()
        self.queue = RequestQueue(self.tell)
        """This does what the world needs whether or not any browser is there."""
        if isinstance(shown, Experiments):
            self.queue.polls.append(shown.watch)
        server._websock_server.on_client_connect(self._check_secret)
        server.gui.configure_theme(
            control_layout="collapsible",
            control_width="large",
            show_logo=False,
            show_share_button=False,
        )
        server.scene.configure_environment_map(None)
        server.scene.configure_default_lights(False, False)
        server.scene.add_light_ambient("/lights/ambient", intensity=1.1)
        server.scene.add_light_directional("/lights/sun", intensity=2.2, position=(-2.5, -1.5, 3))

    async def _check_secret(self, client: Any) -> None:
        """Turn away any other page on this machine. viser has no public hook for the request."""
        connection = self._server._websock_server._live_connections[client.client_id]
        given = connection.request.headers.get_all(SECRET_HEADER) if connection.request else []
        if same_secret("".join(given), self.address.secret):
            self._admitted.add(client.client_id)
        else:
            await connection.close()

    def tell(self, title: str, text: str, trouble: bool) -> None:
        for page in list(self.pages.values()):
            page.tell(title, text, trouble)

    def _follow_browsers(self) -> None:
        clients = {n: own for n, own in self._server.get_clients().items() if n in self._admitted}
        for number in self.pages.keys() - clients.keys():
            self.pages.pop(number).queue.close()
        for number in clients.keys() - self.pages.keys():
            self.pages[number] = page = Page(clients[number], self._shown)
            page.queue.later(partial(self.greet, page))

    def serve(self, ended: Callable[[], bool] = lambda: False) -> None:
        """Draw the pages until it has ended, or until interrupted."""
        self.queue.start()
        try:
            while not ended():
                self._follow_browsers()
                began = time.monotonic()
                if isinstance(self._shown, Playhead):
                    self._shown.advance()
                for page in self.pages.values():
                    page.draw()
                    page.queue.poll_seconds = max(POLL_SECONDS, 3 * self.frame_seconds)
                spent = time.monotonic() - began
                wanted = min(max(FRAME_SECONDS, spent / self.share), spent + 1)
                self.frame_seconds += (wanted - self.frame_seconds) / 4
                time.sleep(max(self.frame_seconds - spent, spent))
        finally:
            for queue in (self.queue, *(page.queue for page in self.pages.values())):
                queue.close()

    def close(self) -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            self._server.stop()
