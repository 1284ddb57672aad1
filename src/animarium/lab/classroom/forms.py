"""This module writes the HTML by which students join, and that of the teacher's page."""

from html import escape

from animarium.lab.catalogue import catalogue
from animarium.lab.classroom.room import NAME_LENGTH, Room
from animarium.lab.worlds.process import WorldProcess
from animarium.scenario.files import shipped_scenarios

JOIN, TEACHER = "Join the class", "Your class"
_REFRESH = """<script>
setInterval(async () => {
  const who = document.getElementById("who");
  const answer = await fetch("/teacher/who").catch(() => null);
  const table = answer?.ok ? await answer.text() : "The lab is not running.";
  if (!who.matches(":active") && table !== who.shown) who.innerHTML = who.shown = table;
}, 2000);
</script>"""


def join_form(code: str, name: str) -> str:
    return f"""<form method="post" action="/">
<p><label>Code <input name="code" value="{escape(code)}" required autocomplete="off"></label>
<p><label>Name <input name="name" value="{escape(name)}" required maxlength="{NAME_LENGTH}"></label>
<p><button>Join</button></form>"""


def _state(world: WorldProcess) -> list[str]:
    if not (status := world.status):
        return ["away", "", ""]
    paused = status.paused or not world.running
    presence = "here" if world.running and status.browsers else "away"
    return [presence, status.label, f"{status.time:.0f} s{', paused' * paused}"]


def who(room: Room, address: str) -> str:
    rows = ["<tr><th>Name<th>Is<th>Scenario<th>Time<th>Trouble<th>"]
    for number, (member, world) in enumerate(zip(room.register.members, room.worlds, strict=False)):
        name = f'<a href="/teacher/worlds/{number}" target="_blank">{escape(member.name)}</a>'
        cells = map(escape, [*_state(world), world.trouble or room.refusals.get(number, "")])
        link = f'<a href="{escape(f"{address}/?key={member.key}")}">their link</a>' * bool(number)
        rows.append("<tr><td>" + "<td>".join([name, *cells, link]))
    return f"<table>{''.join(rows)}</table>"


def teacher_page(room: Room, address: str) -> str:
    names = (*catalogue().presets, *shipped_scenarios())
    options = "".join(f"<option>{escape(name)}</option>" for name in names)
    return f"""<p>Students open <b>{escape(address)}</b> and type the code
<b>{escape(room.register.code)}</b>. Click a name to look into that world.
<form method="post"><button name="paused" value="yes">Pause all</button>
<button name="paused" value="no">Run all</button>
<a href="/teacher/results.csv">Download the results</a></form>
<form method="post"><select name="choice" aria-label="Scenario">{options}</select>
<button>Send all there</button></form>
<form method="post" enctype="multipart/form-data"><input type="file" name="file" required>
<button>Send all this file</button></form>
<div id="who">{who(room, address)}</div>{_REFRESH}"""
