"""What the command line prints with `--json`, and what the host's socket answers."""

import asyncio
import base64
import io
import json
import shlex
from collections import defaultdict
from contextlib import chdir, closing, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tabletale.cli.main import run
from tabletale.data.store.backups.making import back_up
from tabletale.data.store.location import backup_folder, open_reader
from tabletale.protocol.links import parse_host_link
from tests.public.games import play
from tests.public.shapes import fields
from tests.server.processes import served
from tests.serving import Wire

LINES = """
new --db game.db --pack odd
sessions --db game.db
sessions --db game.db --links
replay SESSION --db game.db
replay SESSION --db game.db --at end
trace SESSION Ana --db game.db
verify SESSION --db game.db
fork SESSION --at 5 --db game.db
import game.jsonl --db game.db
backup backup.db --db game.db
backups --db game.db
restore backup.db --db restored.db
move moved.db --db game.db
rename SESSION Ruin --db moved.db
archive Ruin --db moved.db
unarchive Ruin --db moved.db
delete Ruin --yes --db moved.db
sessions --deleted --db moved.db
undelete Ruin --db moved.db
delete Ruin --yes --db moved.db
purge Ruin --yes --db moved.db
demo --db demo.db --rules fudge --seed public
roll 4d6D1+d2!+dF#luck --times 9 --seed public
odds 2d6
combine redleaf "spring water"
combine redleaf redleaf
recipe glass
recipe steel --design mixed -n 3
treasure
treasure A --times 30 --seed public
treasure A --times 30 --seed public --summary
check odd
check imps --rules d20
"""
FAILING = """
check broken
verify SESSION --db tampered.db
"""
FILES = {
    "imps/monsters.yml": "imp: {actions: {jeer: {gm: It jeers.}, nip: {heal: 1, gm: It purrs.}}}",
    "odd/items.yml": "spoon: {value: 1 gc}",
    "odd/itmes.yml": "",
    "broken/itmes.yml": "",
    "broken/items.yml": "spoon: {value: much}",
}


@cache
def printed():
    """The fields for each command and each of the host's operations."""
    found = defaultdict(set)
    with TemporaryDirectory() as folder, chdir(folder):
        session, _ = play("swill", Path("game.db").resolve())
        _write_files(session)
        for lines, status in (LINES, 0), (FAILING, 1):
            for line in lines.replace("SESSION", session).strip().splitlines():
                words = shlex.split(line)
                modes = [w for w in words if w in ("--links", "--at", "--design", "--summary")]
                for each in _output([*words, "--json"], status).splitlines():
                    found[" ".join(["json", words[0], *modes])].update(fields(json.loads(each)))
        asyncio.run(_serve(session, found))
    return found


def _output(words, status=0):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        ended = run(words)
    assert ended == status, (words, err.getvalue())
    return out.getvalue()


def _write_files(session):
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    _output(["export", session, "--db", "game.db", "-o", "game.jsonl"])
    with closing(open_reader("game.db")) as reader:
        back_up(reader, backup_folder("game.db"))
    _output(["backup", "tampered.db", "--db", "game.db"])
    log = Path("tampered.db").read_bytes()
    Path("tampered.db").write_bytes(log.replace(b"A cave", b"A cove"))


async def _serve(session, found):
    async with served("game.db") as (_, ready):
        found["json serve"].update(fields(ready))
        link = parse_host_link(ready["host"])
        host = await Wire.open(link.socket_url)
        await host.hello(link.token)

        async def ask(type, **given):
            await host.send(type="query", id=type, query={"type": type, **given})
            while (reply := await host.until(id=type))["type"] == "progress":
                pass
            assert reply["type"] == "result", reply
            found[f"result {type}"].update(fields(reply["result"]))

        for type in "sessions", "rulesets", "adventures", "new", "backup", "backups":
            await ask(type)
        for type in "links", "invitation", "door", "export", "verify":
            await ask(type, session=session)
        await ask("fork", session=session, at=5)
        for type, file in ("import", "game.jsonl"), ("restore", "demo.db"):
            await ask("upload", offset=0, data=_base64(file))
            await ask(type)
        await ask("upload_part", upload="u1", size=3, offset=0, data="AAAA")
        await ask("rename", session=session, title="Ruin")
        for type in "archive", "unarchive":
            await ask(type, session=session)
        for type in "delete", "undelete", "delete", "purge":
            confirm = {} if type == "undelete" else {"confirm": "Ruin"}
            await ask(type, session=session, **confirm)
            await ask("sessions", status="all")
        await host.socket.close()


def _base64(file):
    return base64.b64encode(Path(file).read_bytes()).decode()
