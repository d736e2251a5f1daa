"""Which backups stay.

No rule counts back from today, so months without play, or a clock that jumps, expire nothing.
"""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path

from tabletale.data.store.backups.folder import Backup

_LATEST, _DAYS, _MONTHS, _RUNS = 3, 5, 3, 2
_RUN = 50
_UPGRADES, _DAMAGED, _LATER_PLAY = 2, 2, 2


def kept(backups: Sequence[Backup]) -> set[Backup]:
    """Of backups that are in order, the newest first. No kind can push out another."""
    upgrades = [backup for backup in backups if backup.upgrading]
    damaged = [backup for backup in backups if backup.damaged and not backup.upgrading]
    good = [backup for backup in backups if not (backup.damaged or backup.upgrading)]
    # This rule needs no clock at all: the first of each run of numbers stays for two runs.
    first_of_runs = {backup.number // _RUN: backup for backup in good}
    return {
        *good[:_LATEST],
        *_newest_of_each(good, lambda backup: backup.made.date())[:_DAYS],
        *_newest_of_each(good, lambda backup: (backup.made.year, backup.made.month))[:_MONTHS],
        *[*first_of_runs.values()][:_RUNS],
        *_newest_of_each(upgrades, lambda backup: (backup.upgrading, backup.damaged))[:_UPGRADES],
        *damaged[:_DAMAGED],
        *[backup for backup in backups if backup.later_play][:_LATER_PLAY],
    }


def prune(backups: Sequence[Backup]) -> None:
    for backup in set(backups) - kept(backups):
        # Windows does not delete a file that a program has open. It goes the next time.
        with suppress(OSError):
            if not _was_played_in(backup.path):
                backup.path.unlink()


def _newest_of_each(backups: Sequence[Backup], key: Callable[[Backup], Hashable]) -> list[Backup]:
    newest: dict[Hashable, Backup] = {}
    for backup in backups:
        newest.setdefault(key(backup), backup)
    return [*newest.values()]


def _was_played_in(path: Path) -> bool:
    """Whether somebody gave it to a writer as `--db`, which turns on WAL in its header."""
    with path.open("rb") as file:
        return file.read(20)[18:] == b"\2\2"
