"""`tabletale verify`."""

from tabletale.cli.logs import LogArgument, open_log
from tabletale.cli.output import JsonOption, say, say_json
from tabletale.cli.progress import progress_of
from tabletale.cli.sessions import DbOption
from tabletale.domain.kernel.refusal import Refusal


def verify(target: LogArgument, db: DbOption = None, as_json: JsonOption = False) -> None:
    """Check the chain and decide every command again; name the first entry that differs.

    Given a player's own export, check the dice that they saw against the revealed keys.
    """
    from tabletale.server.log.archive import verifying

    with open_log(target, db) as log, progress_of("Verifying") as progress:
        verdict = verifying.verify(log, progress=progress)
    if as_json:
        say_json(verdict)
    if not verdict["ok"]:
        raise Refusal("mismatch", verdict["text"])
    if not as_json:
        say(verdict["text"])
