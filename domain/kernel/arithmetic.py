"""Sums that show their working, with the terms that only the GM may see marked."""

from collections.abc import Iterable, Sequence

from tabletale.domain.kernel.record import Record


class Term(Record):
    """A number and where it comes from: `Fight 20`."""

    label: str
    value: int
    secret: bool = False


UNKNOWN = Term("?", 0, secret=True)


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def veiled(terms: Sequence[Term]) -> tuple[Term, ...]:
    """The same sum, with one `UNKNOWN` in place of all its secret terms."""
    known = tuple(term for term in terms if not term.secret)
    return known if len(known) == len(terms) else (*known, UNKNOWN)


def secretly(terms: Iterable[Term], secret: bool = True) -> tuple[Term, ...]:
    return tuple(Term(term.label, term.value, secret) for term in terms)


def negated(terms: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(Term(term.label, -term.value, term.secret) for term in terms)


def working(terms: Sequence[Term]) -> str:
    """`d100 57 + Fight 20 − armour 3 = 74`, or if it is veiled, `d100 57 + Fight 20 ± ?`."""
    text = ""
    for term in terms:
        if term == UNKNOWN:
            return f"{text} ± ?" if text else "?"
        shown = f"{term.label} {abs(term.value)}".strip()
        if text:
            text += f" {'−' if term.value < 0 else '+'} {shown}"
        else:
            text = f"{term.label} {term.value}".strip()
    return f"{text} = {total(terms)}" if len(terms) > 1 else text or "0"
