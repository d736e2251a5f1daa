"""Verify: is this log what its commands and its seed make?"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict

from tabletale.data.chain import GENESIS, BrokenChain, checked
from tabletale.data.entries import Damaged, Entry, encode
from tabletale.data.snapshots import decode_state
from tabletale.domain.engine import Versions, decide, versions
from tabletale.domain.features.table.keys import KEY, KeyAnnounced
from tabletale.domain.features.table.options import OptionsRecorded
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.checkpoint import checkpoint
from tabletale.domain.kernel.dice.rolling import Roll
from tabletale.domain.kernel.dice.stream import derive_key, key_hash
from tabletale.domain.kernel.event import Event, tag_of
from tabletale.domain.kernel.names import counted, listed
from tabletale.domain.kernel.past import Restored
from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.domain.model.seats import seat_of
from tabletale.protocol.codecs import Frame
from tabletale.server.log.archive.attachments import BadAttachment, picture_body
from tabletale.server.log.archive.dice_check import (
    Mismatch,
    check_dice,
    check_roll,
    rolls_in,
    with_entry,
)
from tabletale.server.log.archive.log import Log, Progress, unwatched
from tabletale.server.log.archive.references import References
from tabletale.server.log.archive.seat_story import seen_by
from tabletale.server.log.history import Fold, History

Verdict = dict[str, Any]
"""`ok` and `text`; then `seq`, the first entry at fault, or else the counts of what was checked."""

_FIRST = Versions(1, 1)
_LISTED = 20


def verify(log: Log, seat: Seat | None = None, progress: Progress = unwatched) -> Verdict:
    """All of the log, or only the dice that one seat saw."""
    try:
        if log.file and log.partial:
            return _dice_verdict(log.file.told, log.partial)
        if seat:
            return _dice_verdict(lambda: (f for f in seen_by(log, seat) if f["events"]), seat)
        return _log_verdict(log, progress)
    except (BrokenChain, Mismatch, BadAttachment) as fault:
        return {"ok": False, "seq": fault.seq, "text": fault.message}


def _log_verdict(log: Log, progress: Progress) -> Verdict:
    history = log.history
    # The chain goes a step ahead of the fold, so that no changed byte is ever decoded.
    chain = checked(history.rows(1, log.head), last=max(log.head, 1))
    state = State(history.ruleset)
    past = Fold(history)
    fold = past.run(state, log.head)
    snapshots = _snapshot_seqs(history, log.head)
    today, previous = versions(history.ruleset), _FIRST
    older: Counter[int] = Counter()
    differs: list[int] = []
    references = References(history)
    attachments: set[str] = set()
    hash = GENESIS
    for row in chain:
        try:
            entry, after = next(fold)
        except Exception as error:
            cause = error.__cause__ if isinstance(error, Damaged) and error.__cause__ else error
            raise Mismatch(row.seq, f"cannot be replayed: {cause}") from error
        if (row.seat, row.command_id) != (entry.seat, entry.id):
            raise Mismatch(row.seq, "is filed under another seat or command id than its own")
        if (seat := seat_of(state, entry.seat)) is None:
            raise Mismatch(entry.seq, f"comes from {entry.seat}, which is no seat at that time")
        _check_versions(entry, previous, today)
        try:
            _decide_again(history, past, state, seat, entry)
        except Mismatch:
            if entry.versions == today:
                raise
            # The older rules may have decided it so, but its dice must still be the seed's.
            with_entry(entry.seq, _check_dice_alone, state, entry, after)
            differs.append(entry.seq)
        for picture in references.of(row).pictures:
            picture_body(history, row.seq, picture)
            attachments.add(picture.digest)
        if entry.seq in snapshots:
            _compare_snapshot(history, after)
        if entry.versions != today:
            older[entry.rules] += 1
        state, hash, previous = after, row.hash, entry.versions
        progress(entry.seq, log.head)
    decided = state.seq - len(differs)
    text = [
        f"The chain of {counted(state.seq, 'entry', 'entries')} is whole.",
        f"Its last hash is {hash.hex()}.",
        f"Decided again from the seed, with the same events: {counted(decided, 'command')}.",
    ]
    if attachments:
        text.append(f"Checked against their digests: {counted(len(attachments), 'attachment')}.")
    if differs:
        more = [f"{len(differs) - _LISTED:,} more"] if len(differs) > _LISTED else []
        text.append(
            f"This check is not whole: {counted(len(differs), 'entry', 'entries')} from older "
            f"rules came out differently under today's ({listed([*differs[:_LISTED], *more])}). "
            "The dice there are true, but a change in the rules cannot be told from a forgery."
        )
    return {
        "ok": True,
        "entries": state.seq,
        "hash": hash.hex(),
        "decided": decided,
        "differs": differs,
        "attachments": len(attachments),
        "other_rules": {str(version): count for version, count in older.items()},
        "text": "\n".join(text),
    }


def _check_versions(entry: Entry, previous: Versions, today: Versions) -> None:
    claims = f"claims rules version {entry.versions}"
    if _FIRST.is_ahead_of(entry.versions):
        raise Mismatch(entry.seq, f"{claims}, which never existed")
    if entry.versions.is_ahead_of(today):
        cause = "it is forged, or from a newer release"
        raise Mismatch(entry.seq, f"{claims}, and the latest is {today}: {cause}")
    if previous.is_ahead_of(entry.versions):
        raise Mismatch(entry.seq, f"{claims}, which goes back from {previous}")


def _decide_again(history: History, past: Fold, state: State, seat: Seat, entry: Entry) -> None:
    try:
        _, events, roll = decide(state, seat, history.reader.command_of(entry), past)
    except Exception as error:
        cause = error.message if isinstance(error, Refusal) else repr(error)
        raise Mismatch(
            entry.seq, f"holds a command that is refused: {cause.rstrip('.')}"
        ) from error
    if entry.versions != versions(state.ruleset):
        events = _quoted_as_logged(events, entry.events)
        if len(events) == len(entry.events):
            events = tuple(map(_as_logged, events, entry.events))
    if events != entry.events:
        for logged, due in zip(entry.events, events, strict=False):
            if logged != due:
                told, retold = logged.tell(), due.tell()
                if told and retold and told != retold:
                    raise Mismatch(entry.seq, f"has “{told}”, where its command gives “{retold}”")
                raise Mismatch(entry.seq, f"has another {tag_of(logged)} than its command gives")
        raise Mismatch(
            entry.seq, f"has {len(entry.events)} events; its command gives {len(events)}"
        )
    if roll != entry.roll:
        raise Mismatch(entry.seq, f"has roll number {entry.roll}, where {roll} was due")


def _quoted_as_logged(due: tuple[Event, ...], logged: Sequence[Event]) -> tuple[Event, ...]:
    """An undo quotes its action in the words of its day, and so in one form or in two."""
    new, old = ([e for e in events if isinstance(e, Restored)] for events in (due, logged))
    if not new or {(e.to, e.how, e.entry) for e in new} != {(e.to, e.how, e.entry) for e in old}:
        return due
    return (*old, *(event for event in due if not isinstance(event, Restored)))


def _as_logged(due: Event, logged: Event) -> Event:
    """Older rules had fewer options to record and no labels on dice, and worded things in their
    own way. None of that changes an outcome."""
    if type(due) is type(logged) and due.wording_fields:
        due = replace(due, **{name: getattr(logged, name) for name in due.wording_fields})
    if isinstance(due, OptionsRecorded) and isinstance(logged, OptionsRecorded):
        return logged if logged.settings.items() <= due.settings.items() else due
    return logged if logged == _unlabelled(due) else due


def _unlabelled(value: Any) -> Any:
    if isinstance(value, Roll):
        return replace(value, comment="")
    if isinstance(value, Record):
        return replace(value, **{key: _unlabelled(each) for key, each in asdict(value).items()})
    return tuple(map(_unlabelled, value)) if isinstance(value, tuple) else value


def _check_dice_alone(before: State, entry: Entry, after: State) -> None:
    if entry.roll not in (0, before.rolls + 1):
        raise Mismatch(entry.seq, f"has roll number {entry.roll}, where {before.rolls + 1} was due")
    for roll in rolls_in(msgspec.msgpack.decode(encode(entry.events).body)):
        # A lower number is an earlier roll, shown again.
        if roll.dice and roll.number > before.rolls:
            if roll.number != entry.roll:
                raise Mismatch(entry.seq, f"has dice of roll {roll.number}, which is not its own")
            check_roll(entry.seq, roll, KEY.of(before).key)
    key = KEY.of(after)
    if key != KEY.of(before):
        announced = [event.key_hash for event in entry.events if isinstance(event, KeyAnnounced)]
        if key.key != derive_key(key.seed, key.epoch) or announced != [key_hash(key.key)]:
            raise Mismatch(entry.seq, "has a dice key that does not fit its seed or its hash")


def _snapshot_seqs(history: History, head: int) -> set[int]:
    seqs = set()
    while snapshot := history.stored_snapshot(head):
        checkpoint()
        seqs.add(snapshot.seq)
        if (head := snapshot.seq - 1) < 1:
            break
    return seqs


def _compare_snapshot(history: History, state: State) -> None:
    """A server starts from a snapshot, so a false one would change the game without a trace."""
    snapshot = history.stored_snapshot(state.seq)
    try:
        if not snapshot or decode_state(snapshot.body, history.source.pack) == state:
            return
    except Damaged:
        return  # Nobody can load it, so it misleads nobody.
    raise Mismatch(
        state.seq,
        "is sound, but the snapshot saved with it is not its state. "
        "Export the session and import it, to make new snapshots from the log",
    )


def _dice_verdict(story: Callable[[], Iterable[Frame]], seat: Seat) -> Verdict:
    entries, epochs = check_dice(story)
    text = [f"This is a partial check, of the dice that {seat.name} saw."]
    for epoch in epochs:
        name = f"Key {epoch.announced.epoch}, announced at entry {epoch.seq}"
        rolls = counted(epoch.rolls, "roll")
        if epoch.key is None and not epoch.rolls:
            text.append(f"{name}, is not revealed, and has no roll to check yet.")
        elif epoch.key is None:
            text.append(f"{name}, is not revealed, so {rolls} cannot be checked.")
        else:
            text.append(f"{name}, fits its hash and gives every die of {rolls}.")
        text.append(f"  Its hash is {epoch.announced.key_hash}.")
    return {
        "ok": True,
        "partial": True,
        "entries": entries,
        "checked": sum(epoch.rolls for epoch in epochs if epoch.key is not None),
        "sealed": sum(epoch.rolls for epoch in epochs if epoch.key is None),
        "text": "\n".join(text),
    }
