"""Checking dice from what one seat was told: the announced hashes, the revealed keys, the rolls."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import msgspec

from tabletale.domain.features.table.keys import KeyAnnounced, KeyRevealed
from tabletale.domain.kernel.dice.rolling import Roll
from tabletale.domain.kernel.dice.stream import ALGORITHM, face, key_hash
from tabletale.domain.kernel.event import Event, tag_of
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.codecs import Frame

E = TypeVar("E", bound=Event)


class Mismatch(Refusal):
    """`seq` is the first entry that is not what it should be."""

    def __init__(self, seq: int, fault: str) -> None:
        super().__init__("mismatch", f"Entry {seq} {fault}.")
        self.seq = seq


@dataclass
class Epoch:
    seq: int
    announced: KeyAnnounced
    key: str | None = None
    rolls: int = 0
    """How many of the rolls that the seat saw were made under it."""


class CheckedDice(NamedTuple):
    entries: int
    epochs: list[Epoch]


def check_dice(story: Callable[[], Iterable[Frame]]) -> CheckedDice:
    """Reads the story twice, as a key comes after its rolls. Raises `Mismatch`."""
    epochs: list[Epoch] = []
    for frame in story():
        with_entry(frame["seq"], _note_keys, frame, epochs)
    entries = 0
    for frame in story():
        entries += 1
        with_entry(frame["seq"], _check_rolls, frame, epochs)
    return CheckedDice(entries, epochs)


def with_entry(seq: int, check: Callable[..., None], *arguments: Any) -> None:
    """A key that is not hex, or a die with no sides, is a fault of that entry like any other."""
    try:
        check(*arguments)
    except (ValueError, RecursionError) as error:
        raise Mismatch(seq, f"holds dice or a key that cannot be read: {error}") from error


def rolls_in(plain: Any) -> Iterator[Roll]:
    """Every roll in events that are plain data, whichever ruleset's they are."""
    if isinstance(plain, dict):
        if "expression" in plain and "dice" in plain:
            yield msgspec.convert(plain, Roll)
            return
        plain = list(plain.values())
    if isinstance(plain, list | tuple):
        for each in plain:
            if isinstance(each, dict | list | tuple):
                yield from rolls_in(each)


def check_roll(seq: int, roll: Roll, key: str) -> None:
    for die in roll.dice:
        if (due := face(key, roll.number, die.draw, die.sides)) != die.face:
            raise Mismatch(seq, f"shows {die.face} on a d{die.sides}, where the key gives {due}")


def _note_keys(frame: Frame, epochs: list[Epoch]) -> None:
    seq = frame["seq"]
    for event in frame["events"]:
        if announced := _read(event, KeyAnnounced):
            if announced.algorithm != ALGORITHM:
                raise Mismatch(seq, f"announces dice of a kind unknown here, {announced.algorithm}")
            if announced.epoch != len(epochs) + 1:
                raise Mismatch(seq, f"announces key {announced.epoch} out of turn")
            epochs.append(Epoch(seq, announced))
        elif revealed := _read(event, KeyRevealed):
            if not 1 <= revealed.epoch <= len(epochs):
                raise Mismatch(seq, f"reveals key {revealed.epoch}, which was never announced")
            epoch = epochs[revealed.epoch - 1]
            if key_hash(revealed.key) != epoch.announced.key_hash:
                raise Mismatch(seq, f"reveals another key than entry {epoch.seq} announced")
            epoch.key = revealed.key


def _check_rolls(frame: Frame, epochs: list[Epoch]) -> None:
    seq = frame["seq"]
    for roll in rolls_in(frame["events"]):
        if not roll.dice:
            continue
        # By its number, because an entry may show again a roll that was made under an earlier key.
        under = (e for e in reversed(epochs) if e.seq <= seq and e.announced.rolls < roll.number)
        epoch = next(under, None)
        if epoch is None:
            raise Mismatch(seq, "has a roll under no key that was announced before it")
        if roll.number - epoch.announced.rolls > seq - epoch.seq:
            raise Mismatch(seq, f"has roll number {roll.number}, which play had not reached")
        epoch.rolls += 1
        if epoch.key is not None:
            check_roll(seq, roll, epoch.key)


def _read(event: dict[str, Any], kind: type[E]) -> E | None:
    if event["type"] != tag_of(kind):
        return None
    return msgspec.convert({k: event[k] for k in kind.__struct_fields__ if k in event}, kind)
