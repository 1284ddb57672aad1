"""This site lets students join a class and reach their worlds, and has the teacher's page."""

import asyncio
from collections.abc import Callable
from functools import partial

from aiohttp import hdrs, web

from animarium.core import limits
from animarium.core.errors import AnimariumError, InputError
from animarium.lab.classroom import forms
from animarium.lab.classroom.room import Room
from animarium.lab.serving import gate
from animarium.lab.serving.address import same_secret


class Site:
    def __init__(self, room: Room, host: str, address: str) -> None:
        """`address` is the one by which students come."""
        self._room, self._code, self._address = room, gate.Code(room.register.code), address
        self._cookie = room.register.cookie
        self._teachers_cookie = f"{self._cookie}_teacher"
        self.app = gate.make_app(host, limits.FILE_BYTES + 2**16)
        self.app.add_routes(
            [
                web.get("/", self._student),
                web.post("/", self._join),
                web.get("/teacher", self._teacher),
                web.post("/teacher", self._command),
                web.get("/teacher/who", self._who),
                web.get("/teacher/results.csv", self._results),
                web.get(r"/teacher/worlds/{number:\d{1,4}}", self._look),
            ]
        )

    def _number_of(self, key: str | None) -> int | None:
        students = list(enumerate(self._room.register.members))[1:]
        return next((number for number, own in students if same_secret(key, own.key)), None)

    async def _student(self, request: web.Request) -> web.StreamResponse:
        if self._number_of(key := request.query.get("key", "")):
            return gate.admit(self._cookie, key, "/")
        if number := self._number_of(request.cookies.get(self._cookie)):
            return await self._show(request, number)
        form = forms.join_form(request.query.get("code", ""), "")
        return gate.html_page(forms.JOIN, form, status=403 if gate.wants_socket(request) else 200)

    async def _join(self, request: web.Request) -> web.StreamResponse:
        typed = await request.post()
        code, name = str(typed.get("code", "")), str(typed.get("name", ""))
        try:
            self._code.check(request, code)
            member = await asyncio.to_thread(self._room.join, name)
        except AnimariumError as error:
            return gate.html_page(forms.JOIN, forms.join_form(code, name), str(error), 403)
        return gate.admit(self._cookie, member.key, "/")

    async def _show(self, request: web.Request, number: int) -> web.StreamResponse:
        try:
            address = await asyncio.to_thread(self._room.enter, number)
        except AnimariumError as error:
            return gate.html_page("This world cannot start", "", str(error), 503)
        return await gate.relay(request, address) if gate.wants_socket(request) else gate.lab_page()

    def _check_teacher(self, request: web.Request) -> None:
        key = self._room.register.members[0].key
        if not same_secret(request.cookies.get(self._teachers_cookie), key):
            raise web.HTTPForbidden(text="Open the teacher's address that the lab printed.")

    def _teachers_page(self, trouble: str = "") -> web.Response:
        body = forms.teacher_page(self._room, self._address)
        return gate.html_page(forms.TEACHER, body, trouble, 400 if trouble else 200)

    async def _teacher(self, request: web.Request) -> web.StreamResponse:
        if same_secret(request.query.get("key"), key := self._room.register.members[0].key):
            return gate.admit(self._teachers_cookie, key, "/teacher")
        self._check_teacher(request)
        return self._teachers_page()

    async def _command(self, request: web.Request) -> web.StreamResponse:
        self._check_teacher(request)
        try:
            await asyncio.to_thread(await self._read_command(request))
        except AnimariumError as error:
            return self._teachers_page(f"Nothing was sent. {error}")
        raise web.HTTPSeeOther("/teacher")

    async def _read_command(self, request: web.Request) -> Callable[[], None]:
        try:
            form = await request.post()
        except web.HTTPRequestEntityTooLarge:
            raise InputError("The file is larger than the limit of 16 MiB.") from None
        if "paused" in form:
            return partial(self._room.pause, form["paused"] == "yes")
        if "choice" in form:
            return partial(self._room.send_choice, str(form["choice"]))
        if not isinstance(file := form.get("file"), web.FileField):
            raise InputError("First choose a file.")
        return partial(self._room.send_file, file.filename, file.file.read())

    async def _who(self, request: web.Request) -> web.StreamResponse:
        self._check_teacher(request)
        table = forms.who(self._room, self._address)
        return web.Response(text=table, content_type="text/html", headers=gate.HEADERS)

    async def _results(self, request: web.Request) -> web.StreamResponse:
        self._check_teacher(request)
        table = await asyncio.to_thread(self._room.results)
        # Without the byte-order mark, spreadsheets misread names that are not ASCII.
        return web.Response(
            body=table.encode("utf-8-sig"),
            content_type="text/csv",
            headers={hdrs.CONTENT_DISPOSITION: "attachment; filename=results.csv"},
        )

    async def _look(self, request: web.Request) -> web.StreamResponse:
        self._check_teacher(request)
        if (number := int(request.match_info["number"])) >= len(self._room.register.members):
            raise web.HTTPNotFound
        return await self._show(request, number)
