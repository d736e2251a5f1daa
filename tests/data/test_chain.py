import pytest

from tabletale.data.chain import GENESIS, BrokenChain, checked, link
from tests.data.store.logs import log


def test_the_manuals_example():
    assert link(GENESIS, bytes.fromhex("81a373657101")).hex() == (
        "8f990830720ec4834bdfbdafd7bc0277e86d04d9c6091a8aa87b774e5083b065"
    )


def test_a_sound_log_passes_from_the_start_or_the_middle():
    rows = log("a", 5)
    assert list(checked(rows)) == rows
    assert list(checked(rows[2:], 2, rows[1].hash)) == rows[2:]


def rehashed(rows):
    return rows[2]._replace(body=b"x", hash=link(rows[1].hash, b"x"))


@pytest.mark.parametrize(
    ("middle", "seq"),
    [
        (lambda rows: [rows[2]._replace(body=b"x"), rows[3]], 3),
        (lambda rows: [rows[2]._replace(hash=GENESIS), rows[3]], 3),
        (lambda rows: [rehashed(rows), rows[3]], 4),
        (lambda rows: [rows[3]], 3),
        (lambda rows: [rows[3], rows[2]], 3),
        (lambda rows: [rows[2], rows[2]], 4),
    ],
    ids=["body", "hash", "both", "dropped", "swapped", "repeated"],
)
def test_the_first_bad_entry_is_named_and_not_passed_on(middle, seq):
    rows, passed = log("a", 5), []
    with pytest.raises(BrokenChain, match=f"^Entry {seq} ") as broken:
        passed.extend(checked([*rows[:2], *middle(rows), rows[4]]))
    assert broken.value.seq == seq == len(passed) + 1
