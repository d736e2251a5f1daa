"""Sums that show their working, with the terms that only the GM may see marked."""

from collections.abc import Iterable

from tabletale.domain.kernel.record import Record


class Term(Record):
    """A number and where it comes from: `Fight 20`."""

    label: str
    value: int
    secret: bool = False


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def veiled(terms: Iterable[Term]) -> tuple[Term, ...]:
    """The same sum with each secret number blanked out."""
    return tuple(Term(term.label, 0, True) if term.secret else term for term in terms)


def working(terms: Iterable[Term], veil: bool = False) -> str:
    """`d100 57 + Fight 20 − armour 3`. Under the `veil`, a secret term reads `± armour ?`."""
    text = ""
    for term in terms:
        if veil and term.secret:
            sign, number = "±", "?"
        else:
            sign, number = "−" if term.value < 0 else "+", str(abs(term.value))
        shown = f"{term.label} {number}".strip()
        text += f" {sign} {shown}" if text else shown if sign != "−" else f"−{shown}"
    return text
