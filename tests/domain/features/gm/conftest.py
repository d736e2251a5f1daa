import pytest

from tests.table import Table

FILES = {
    "monsters.yml": """
rat: {health: 10, fight: 5, target_number: 40, damage: 3}
wolf: {health: 30, fight: 5, target_number: 60, damage: 3}
""",
    "conditions.yml": "dazed: {turns: 2, modifiers: {rolls: -5}}",
    "pack.yml": "replace: true",
    "kits.yml": "starter: {money: 5 gc}",
}


@pytest.fixture
def table():
    """Ana plays Ash, and Ben plays Birch. Each has 77 health, and nothing to wear."""
    table = Table(files=FILES)
    table.do("Ana", "create Ash fight=15 steal=7 cast=5")
    table.do("Ben", "create Birch fight=5 steal=20 cast=2")
    return table
