"""The tables. To change them, add a migration and raise `SCHEMA_VERSION`; never edit an old one."""

import sqlite3

from sqlite_utils import Database, Migrations

from tabletale.data.store.citations import digests_in

migrations = Migrations("tabletale")


def migrate(connection: sqlite3.Connection) -> None:
    """All or nothing, so that an upgrade which fails leaves what the earlier release opens."""
    db = Database(connection, execute_plugins=False, recursive_triggers=False)
    with db.atomic():
        migrations.apply(db)


@migrations()
def first_tables(db: Database) -> None:
    def table(name: str, key: str | tuple[str, ...], **columns: type) -> None:
        db.create_table(name, columns, pk=key, not_null=columns)

    table("sessions", "id", id=str, title=str, ruleset=str, created=int, played=int, complete=int)
    table("tokens", ("session", "holder"), session=str, holder=str, token=str)
    table("joins", ("session", "secret_hash"), session=str, secret_hash=str, seat=str)
    table("packs", "digest", digest=str, body=bytes)
    table("snapshots", ("session", "seq"), session=str, seq=int, version=str, body=bytes)
    table("command_blocks", ("session", "first"), session=str, first=int, fingerprints=bytes)
    table("command_runs", ("session", "first"), session=str, first=int, fingerprints=bytes)
    table(
        "entries",
        "number",
        number=int,
        session=str,
        seq=int,
        seat=str,
        command_id=str,
        body=bytes,
        hash=bytes,
    )
    db.execute(
        """CREATE TABLE places (
            session TEXT, seq INTEGER, number INTEGER NOT NULL, PRIMARY KEY (session, seq)
        ) WITHOUT ROWID"""
    )
    db.execute("CREATE TABLE filed AS SELECT 0 AS last")
    db.execute(
        """CREATE VIEW log AS
        SELECT places.session, places.seq, seat, command_id, body, hash, number
        FROM places JOIN entries USING (number)
        UNION ALL
        SELECT session, seq, seat, command_id, body, hash, number
        FROM entries WHERE number > (SELECT last FROM filed)"""
    )
    db.execute("PRAGMA user_version = 1")


@migrations()
def index_entries(db: Database) -> None:
    db.execute("DROP VIEW log")
    db.execute("DROP TABLE places")
    db.execute("DROP TABLE filed")
    db.execute("CREATE UNIQUE INDEX entries_by_seq ON entries (session, seq)")
    db.execute(
        "CREATE VIEW log AS SELECT session, seq, seat, command_id, body, hash, number FROM entries"
    )
    db.execute("PRAGMA user_version = 2")


@migrations()
def index_command_ids(db: Database) -> None:
    db.execute("DROP TABLE command_blocks")
    db.execute("DROP TABLE command_runs")
    # Not unique, because an imported log may repeat an id.
    db.execute("CREATE INDEX entries_by_command ON entries (session, seat, command_id)")
    db.execute("PRAGMA user_version = 3")


@migrations()
def attachments(db: Database) -> None:
    db.execute(
        """CREATE TABLE attachments (
            session TEXT, digest TEXT, size INTEGER NOT NULL, staged INTEGER NOT NULL,
            PRIMARY KEY (session, digest)
        ) WITHOUT ROWID"""
    )
    db.execute("CREATE INDEX attachments_by_digest ON attachments (digest)")
    db.execute("CREATE INDEX staged_attachments ON attachments (session) WHERE staged")
    columns = {"digest": str, "number": int, "body": bytes}
    db.create_table("pieces", columns, pk=("digest", "number"), not_null=columns)
    db.execute(
        """CREATE TRIGGER free_pieces AFTER DELETE ON attachments
        WHEN NOT EXISTS (SELECT 1 FROM attachments WHERE digest = old.digest)
        BEGIN DELETE FROM pieces WHERE digest = old.digest; END"""
    )
    db.execute("PRAGMA user_version = 4")


@migrations()
def statuses(db: Database) -> None:
    db.execute("ALTER TABLE sessions ADD status TEXT NOT NULL DEFAULT 'active'")
    for column in ("since", "seen", "leap"):
        db.execute(f"ALTER TABLE sessions ADD {column} INTEGER NOT NULL DEFAULT 0")
    db.execute("CREATE INDEX purged_sessions ON sessions (id) WHERE status = 'purged'")
    db.execute("CREATE TABLE store AS SELECT 0 AS purged")
    db.execute(
        """CREATE TABLE citations (
            session TEXT, digest TEXT, PRIMARY KEY (session, digest)
        ) WITHOUT ROWID"""
    )
    db.execute("CREATE INDEX citations_by_digest ON citations (digest)")
    packs = {digest for (digest,) in db.execute("SELECT digest FROM packs")}
    entries = db.execute("SELECT session, CAST(body AS BLOB) FROM entries")
    cited = {(id, each) for id, body in entries for each in digests_in(body) if each in packs}
    db.conn.executemany("INSERT INTO citations VALUES (?, ?)", cited)
    db.execute("PRAGMA user_version = 5")
