import pytest

from tests.table import Table


@pytest.mark.parametrize(("id", "title"), [("swill", "Swill"), ("sla", "SLA"), ("fudge", "Fudge")])
def test_the_first_sentence_calls_the_ruleset_by_its_title(id, title):
    assert f"A new tale begins, under the {title} rules." in Table(id, players=()).told("GM")
