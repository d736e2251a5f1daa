from collections import Counter
from hashlib import blake2b

import pytest

from tabletale.domain.kernel.dice.stream import (
    ALGORITHM,
    Die,
    SeededDice,
    derive_key,
    face,
    key_hash,
)
from tests.manual.reading import page, rows

KEY = derive_key("tabletale", 0)


@pytest.mark.parametrize(("seed", "epoch", "key"), rows(page("dice-function"), "Seed"))
def test_keys_match_the_manual(seed, epoch, key):
    assert derive_key(seed, int(epoch)) == key


def test_the_manual_has_the_name_and_the_key_hash():
    assert f"`{ALGORITHM}`" in page("dice-function")
    assert f"hash is `{key_hash(KEY)}`" in page("dice-function")


@pytest.mark.parametrize(
    ("roll", "draw", "sides", "word", "expected"), rows(page("dice-function"), "Roll")
)
def test_faces_match_the_manual(roll, draw, sides, word, expected):
    first = blake2b(f"{roll}:{draw}:0".encode(), key=bytes.fromhex(KEY), digest_size=8)
    assert first.hexdigest() == word
    assert face(KEY, int(roll), int(draw), int(sides)) == int(expected)


def test_rejection_keeps_low_faces_from_being_favoured():
    # Plain remainders would put half of these in the lowest third.
    third = 1 << 62
    thirds = Counter((face(KEY, 0, draw, 3 * third) - 1) // third for draw in range(3000))
    assert all(900 < thirds[part] < 1100 for part in range(3))


def test_dice_count_their_draws():
    dice = SeededDice(KEY, 0)
    assert [dice.draw(6), dice.draw(6), dice.draw(20)] == [
        Die(0, 6, 3),
        Die(1, 6, 3),
        Die(2, 20, 9),
    ]
    assert (dice.number, dice.drawn) == (0, 3)


def test_any_text_is_a_seed():
    seeds = ["", " ", "0", "0:0", "\udcff", "x" * 10_000]
    assert len({derive_key(seed, epoch) for seed in seeds for epoch in (0, 1)}) == 12


@pytest.mark.parametrize("sides", [0, -6, 2**64 + 1])
def test_an_impossible_die_is_an_error_and_not_a_hang(sides):
    with pytest.raises(ValueError, match="sides"):
        face(KEY, 0, 0, sides)
