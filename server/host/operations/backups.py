"""Tells the host how the automatic backups are going."""

from contextlib import suppress
from typing import Any

from tabletale.data.store.backups.folder import Backup, BackupFolder
from tabletale.server.host.operation import Hosting, Operation


class ShowBackups(Operation, tag="backups"):
    """Give the folder of the automatic backups, the last one, and anything that is wrong."""

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        told = {"on": False, "folder": "", "last": None, "trouble": None, "restore": None}
        if backups := hosting.runtime.backups:
            told |= await hosting.runtime.read(lambda: _described(backups.folder))
            if trouble := backups.trouble:
                told |= {"trouble": trouble.sentences, "restore": trouble.restore}
        return told


def summary_of_backup(backup: Backup) -> dict[str, Any]:
    made = int(backup.made.timestamp() * 1000)
    return {"file": str(backup.path), "made": made, "size": backup.path.stat().st_size}


def _described(folder: BackupFolder) -> dict[str, Any]:
    told: dict[str, Any] = {"on": folder.settings.on, "folder": str(folder.path)}
    with suppress(IndexError, OSError):
        told["last"] = summary_of_backup(folder.undamaged()[0])
    return told
