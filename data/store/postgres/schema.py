"""The tables, in a schema of their own. To change them, add a migration; never edit an old one."""

from typing import LiteralString

from tabletale.data.store.postgres.address import Address
from tabletale.data.store.postgres.pool import Connection
from tabletale.domain.kernel.refusal import Refusal

_MIGRATION_LOCK = int.from_bytes(b"Tale")

_FIRST_TABLES = """
    DO $$ BEGIN  -- IF NOT EXISTS would still need the right to make one.
        IF to_regnamespace('tabletale') IS NULL THEN CREATE SCHEMA tabletale; END IF;
    END $$;

    CREATE TABLE tabletale.store (version integer NOT NULL, host_token text);
    INSERT INTO tabletale.store VALUES (0);

    CREATE TABLE tabletale.leases (
        id text PRIMARY KEY,
        address text NOT NULL,
        base text NOT NULL,
        expires timestamptz NOT NULL
    );
    -- No index holds a column that an append changes, so each update stays within its page.
    CREATE TABLE tabletale.sessions (
        id text COLLATE "C" PRIMARY KEY,
        number bigint GENERATED ALWAYS AS IDENTITY,
        title text NOT NULL,
        ruleset text NOT NULL,
        created bigint NOT NULL,
        played bigint NOT NULL,
        head bigint NOT NULL DEFAULT 0,
        head_hash bytea NOT NULL,
        lease text,
        epoch bigint NOT NULL DEFAULT 0,
        importer bigint
    ) WITH (fillfactor = 70);
    CREATE INDEX ON tabletale.sessions (importer) WHERE importer IS NOT NULL;

    CREATE TABLE tabletale.entries (
        session text COLLATE "C",
        seq bigint,
        seat text NOT NULL,
        command_id bytea NOT NULL,
        fingerprint bytea NOT NULL,
        body bytea NOT NULL,
        hash bytea NOT NULL,
        PRIMARY KEY (session, seq)
    );
    CREATE INDEX ON tabletale.entries (session, fingerprint);

    CREATE TABLE tabletale.tokens (
        session text COLLATE "C",
        holder text,
        token text NOT NULL,
        number bigint GENERATED ALWAYS AS IDENTITY,
        PRIMARY KEY (session, holder)
    );
    CREATE TABLE tabletale.joins (
        session text COLLATE "C",
        secret_hash text,
        seat text NOT NULL,
        PRIMARY KEY (session, secret_hash)
    );
    CREATE TABLE tabletale.packs (digest text PRIMARY KEY, body bytea NOT NULL);
    CREATE TABLE tabletale.snapshots (
        session text COLLATE "C",
        seq bigint,
        version text NOT NULL,
        body bytea NOT NULL,
        PRIMARY KEY (session, seq)
    );

    CREATE FUNCTION tabletale.is_held(lease text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
    BEGIN
        RETURN EXISTS (SELECT FROM tabletale.leases WHERE id = lease AND expires > now());
    END $$;

    CREATE FUNCTION tabletale.apply(target text, effects jsonb) RETURNS void LANGUAGE plpgsql AS $$
    DECLARE
        holders text[] := ARRAY(SELECT pair->>0 FROM jsonb_array_elements(effects->'tokens') pair);
    BEGIN
        DELETE FROM tabletale.tokens WHERE session = target AND holder = ANY (holders);
        DELETE FROM tabletale.joins WHERE session = target AND seat = ANY (holders);
        INSERT INTO tabletale.tokens
            SELECT target, pair->>0, pair->>1 FROM jsonb_array_elements(effects->'tokens') pair
            WHERE pair->>1 IS NOT NULL;
        INSERT INTO tabletale.joins
            SELECT target, key, value FROM jsonb_each_text(effects->'joins')
            ON CONFLICT (session, secret_hash) DO UPDATE SET seat = excluded.seat;
        INSERT INTO tabletale.packs
            SELECT key, decode(value, 'base64') FROM jsonb_each_text(effects->'packs')
            ON CONFLICT DO NOTHING;
        UPDATE tabletale.sessions SET title = effects->>'title'
            WHERE id = target AND effects->>'title' IS NOT NULL;
    END $$;

    -- A whole group commit is this one call, so a server that freezes holds no lock.
    -- It returns the places in the batch, from 0, of the appends that it refused.
    CREATE FUNCTION tabletale.append(batch jsonb, by_importer bigint, at_time bigint)
    RETURNS SETOF integer LANGUAGE plpgsql AS $$
    DECLARE
        one jsonb;
    BEGIN
        FOR place IN 0 .. jsonb_array_length(batch) - 1 LOOP
            one := batch->place;
            UPDATE tabletale.sessions SET
                head = head + jsonb_array_length(one->'rows'),
                head_hash = coalesce(decode(one->'rows'->-1->>5, 'base64'), head_hash),
                played = coalesce(at_time, played)
            WHERE id = one->>'session'
                AND head = (one->'head')::bigint
                AND epoch = (one->'epoch')::bigint
                AND (lease IS NULL OR tabletale.is_held(lease))
                AND importer IS NOT DISTINCT FROM by_importer;
            IF NOT FOUND THEN
                RETURN NEXT place;
                CONTINUE;
            END IF;
            INSERT INTO tabletale.entries
                SELECT one->>'session', (r->0)::bigint, r->>1, decode(r->>2, 'base64'),
                    decode(r->>3, 'base64'), decode(r->>4, 'base64'), decode(r->>5, 'base64')
                FROM jsonb_array_elements(one->'rows') r;
            IF one ? 'effects' THEN
                PERFORM tabletale.apply(one->>'session', one->'effects');
            END IF;
        END LOOP;
    END $$;
"""

_CERTIFICATES = "ALTER TABLE tabletale.leases ADD certificate bytea"

# Whoever adds to these tables holds one advisory lock shared, and whoever frees pieces holds it
# alone. So pieces are never freed under a server that has just found them there.
_ATTACHMENTS = """
    CREATE TABLE tabletale.attachments (
        session text COLLATE "C",
        digest text COLLATE "C",
        size bigint NOT NULL,
        staged_by bigint,
        PRIMARY KEY (session, digest)
    );
    CREATE INDEX ON tabletale.attachments (digest);
    CREATE INDEX ON tabletale.attachments (staged_by) WHERE staged_by IS NOT NULL;
    CREATE TABLE tabletale.pieces (
        digest text COLLATE "C",
        number integer,
        body bytea NOT NULL,
        PRIMARY KEY (digest, number)
    );
    ALTER TABLE tabletale.pieces ALTER body SET STORAGE EXTERNAL;  -- Pictures do not compress.

    CREATE FUNCTION tabletale.stage(
        target text, writer bigint, digests text[], sizes bigint[], numbers integer[], parts bytea[]
    ) RETURNS void LANGUAGE plpgsql AS $$
    BEGIN
        PERFORM pg_advisory_xact_lock_shared(1415670885, 1);
        INSERT INTO tabletale.attachments AS a
            SELECT DISTINCT target, d, s, writer FROM unnest(digests, sizes) AS _ (d, s) ORDER BY d
            ON CONFLICT (session, digest) DO UPDATE SET staged_by = writer
            WHERE a.staged_by <> writer;
        INSERT INTO tabletale.pieces AS p
            SELECT * FROM unnest(digests, numbers, parts) ORDER BY 1, 2
            ON CONFLICT (digest, number) DO UPDATE SET body = excluded.body
            WHERE p.body <> excluded.body;
    END $$;

    -- `wanted` has the size and the number of pieces of each digest.
    CREATE FUNCTION tabletale.attach(target text, wanted jsonb) RETURNS text LANGUAGE plpgsql AS $$
    BEGIN
        PERFORM pg_advisory_xact_lock_shared(1415670885, 1);
        IF EXISTS (
            SELECT FROM jsonb_each(wanted)
            WHERE (value->1)::bigint <> (SELECT count(*) FROM tabletale.pieces WHERE digest = key)
        ) THEN
            RAISE 'the pieces of an attachment were deleted before its commit';
        END IF;
        INSERT INTO tabletale.attachments
            SELECT target, key, (value->0)::bigint FROM jsonb_each(wanted)
            ON CONFLICT (session, digest) DO UPDATE SET staged_by = NULL;
        RETURN NULL;
    END $$;

    CREATE FUNCTION tabletale.lock_pieces() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        PERFORM pg_advisory_xact_lock(1415670885, 1);
        RETURN NULL;
    END $$;
    CREATE TRIGGER lock_pieces BEFORE DELETE ON tabletale.attachments
        FOR EACH STATEMENT EXECUTE FUNCTION tabletale.lock_pieces();

    CREATE FUNCTION tabletale.free_pieces() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        DELETE FROM tabletale.pieces WHERE digest = OLD.digest
            AND NOT EXISTS (SELECT FROM tabletale.attachments WHERE digest = OLD.digest);
        RETURN NULL;
    END $$;
    CREATE TRIGGER free_pieces AFTER DELETE ON tabletale.attachments
        FOR EACH ROW EXECUTE FUNCTION tabletale.free_pieces();
"""

# Packs have a second lock of that kind, so none is freed under a commit that is citing it.
_STATUSES = """
    ALTER TABLE tabletale.sessions
        ADD status text NOT NULL DEFAULT 'active',
        ADD since bigint NOT NULL DEFAULT 0,
        ADD seen bigint NOT NULL DEFAULT 0,
        ADD leap bigint NOT NULL DEFAULT 0;
    CREATE INDEX ON tabletale.sessions (id) WHERE status = 'purged';
    ALTER TABLE tabletale.store ADD purged bigint NOT NULL DEFAULT 0;

    CREATE TABLE tabletale.citations (
        session text COLLATE "C",
        digest text,
        PRIMARY KEY (session, digest)
    );
    CREATE INDEX ON tabletale.citations (digest);
    INSERT INTO tabletale.citations  -- As `digests_in` finds them.
        SELECT DISTINCT session, digest
        FROM tabletale.entries,
            regexp_matches(encode(body, 'escape'), '@([0-9a-f]{64})', 'g') AS cited
            JOIN (SELECT digest FROM tabletale.packs) AS known ON digest = cited[1];

    ALTER FUNCTION tabletale.apply RENAME TO apply_uncited;
    CREATE FUNCTION tabletale.apply(target text, effects jsonb) RETURNS void LANGUAGE plpgsql AS $$
    BEGIN
        IF effects->'packs' <> '{}' THEN
            PERFORM pg_advisory_xact_lock_shared(1415670885, 2);
            INSERT INTO tabletale.citations
                SELECT target, jsonb_object_keys(effects->'packs') ON CONFLICT DO NOTHING;
        END IF;
        PERFORM tabletale.apply_uncited(target, effects);
    END $$;

    -- One call, so a server that freezes holds no lock. Servers that sweep at once take turns.
    CREATE FUNCTION tabletale.sweep(most_rows integer, most_pieces integer)
    RETURNS boolean LANGUAGE plpgsql AS $$
    DECLARE
        target text COLLATE "C";
        one text;
    BEGIN
        SELECT id INTO target FROM tabletale.sessions WHERE status = 'purged'
            ORDER BY id LIMIT 1 FOR UPDATE;
        IF NOT FOUND THEN
            RETURN false;
        END IF;

        SELECT digest INTO one FROM tabletale.citations WHERE session = target LIMIT 1;
        IF FOUND THEN
            PERFORM pg_advisory_xact_lock(1415670885, 2);
            DELETE FROM tabletale.citations WHERE session = target AND digest = one;
            DELETE FROM tabletale.packs WHERE digest = one
                AND NOT EXISTS (SELECT FROM tabletale.citations WHERE digest = one);
            RETURN true;
        END IF;

        SELECT digest INTO one FROM tabletale.attachments WHERE session = target LIMIT 1;
        IF FOUND THEN
            PERFORM pg_advisory_xact_lock(1415670885, 1);
            DELETE FROM tabletale.pieces WHERE digest = one
                AND number IN (
                    SELECT number FROM tabletale.pieces WHERE digest = one LIMIT most_pieces
                )
                AND NOT EXISTS (
                    SELECT FROM tabletale.attachments WHERE digest = one AND session <> target
                );
            IF NOT FOUND THEN
                DELETE FROM tabletale.attachments WHERE session = target AND digest = one;
            END IF;
            RETURN true;
        END IF;

        DELETE FROM tabletale.snapshots WHERE session = target
            AND seq = (SELECT max(seq) FROM tabletale.snapshots WHERE session = target);
        IF FOUND THEN
            RETURN true;
        END IF;

        DELETE FROM tabletale.entries WHERE session = target
            AND seq > (SELECT max(seq) FROM tabletale.entries WHERE session = target) - most_rows;
        IF NOT FOUND THEN
            DELETE FROM tabletale.tokens WHERE session = target;
            DELETE FROM tabletale.joins WHERE session = target;
            DELETE FROM tabletale.sessions WHERE id = target;
            UPDATE tabletale.store SET purged = purged + 1;
        END IF;
        RETURN true;
    END $$;
"""

MIGRATIONS: list[LiteralString] = [_FIRST_TABLES, _CERTIFICATES, _ATTACHMENTS, _STATUSES]
OLDEST_READABLE = 2
"""A reader cannot upgrade a database, so its queries work on every version from this one."""
FIRST_WITH_ATTACHMENTS = 3
FIRST_WITH_STATUSES = 4


def migrate(db: Connection, address: Address) -> None:
    """Of several servers that start at once, one does the work and the rest wait for it."""
    if (encoding := db.info.parameter_status("server_encoding")) != "UTF8":
        message = f"{address} is encoded as {encoding}; make it with `createdb --encoding UTF8`."
        raise Refusal("bad_database", message)
    if schema_version(db, address) == len(MIGRATIONS):
        return
    with db.transaction():
        db.execute("SELECT pg_advisory_xact_lock(%s)", (_MIGRATION_LOCK,))
        for migration in MIGRATIONS[schema_version(db, address) :]:
            db.execute(migration)
            db.execute("UPDATE tabletale.store SET version = version + 1")


def require_readable(db: Connection, address: Address) -> None:
    version = schema_version(db, address)
    if not version:
        raise Refusal(
            "no_database",
            f"There are no Tabletale tables in {address}; check --db, or run `tabletale new`.",
        )
    if version < OLDEST_READABLE:
        raise Refusal(
            "older_database",
            f"{address} is from an older Tabletale; run `tabletale serve` once to upgrade it.",
        )


def schema_version(db: Connection, address: Address) -> int:
    # Not to_regclass: its cache can miss a table that was made while this waited for the lock.
    ours = "SELECT FROM pg_tables WHERE schemaname = 'tabletale' AND tablename = 'store'"
    if not db.execute(ours).rowcount:
        return 0
    ((version,),) = db.execute("SELECT version FROM tabletale.store").fetchall()
    if version > len(MIGRATIONS):
        raise Refusal(
            "newer_database", f"{address} was written by a newer Tabletale; upgrade to open it."
        )
    return int(version)
