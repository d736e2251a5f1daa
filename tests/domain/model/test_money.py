import pytest

from tabletale.data.packs.loader import starter_content
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.money import in_coins, read_coins, read_value

CONTENT = starter_content("swill")


@pytest.mark.parametrize(
    ("text", "copper"),
    [("1 gc", 100), ("100 cc", 100), ("10 sc", 100), ("2 ec", 100), ("1 pc", 500), ("3", 300)],
)
def test_the_rates(text, copper):
    assert read_value(CONTENT, text) == copper


@pytest.mark.parametrize(
    ("text", "coins"),
    [
        ("5 gc 3 sc", {"gc": 5, "sc": 3}),
        ("12SC", {"sc": 12}),
        ("1.5 gc", {"gc": 1, "sc": 5}),
        ("1,200 gc", {"gc": 1200}),
    ],
)
def test_a_sum_is_read_as_whole_coins(text, coins):
    assert read_coins(CONTENT, text) == coins


@pytest.mark.parametrize("text", ["", "-5", "0.5 cc", "1.200 gc", "5 zorkmids", "9" * 12])
def test_what_is_no_sum_is_refused(text):
    with pytest.raises(Refusal):
        read_coins(CONTENT, text)


def test_change_is_given_largest_first():
    assert in_coins(CONTENT, 798) == {"gc": 7, "sc": 9, "cc": 8}
