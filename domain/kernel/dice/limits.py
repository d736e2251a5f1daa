"""What bounds the cost of any roll. docs/players/dice.md lists them."""

MAX_LENGTH = 250
MAX_FORMULA_LENGTH = 1_000
MAX_PARTS = 128
MAX_DEPTH = 20
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_EXPLOSIONS = 10
MAX_REROLLS = 10
MAX_REPEATS = 100
MAX_TOTAL = 1_000_000_000_000


def within_total(value: int) -> int:
    return value if -MAX_TOTAL <= value <= MAX_TOTAL else MAX_TOTAL if value > 0 else -MAX_TOTAL
