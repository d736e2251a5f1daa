"""Sums that show their working, with the terms that only the GM may see marked."""

from collections.abc import Iterable, Sequence

from tabletale.domain.kernel.record import Record, replace


class Term(Record):
    """A number and where it comes from: `Fight 20`."""

    label: str
    value: int
    secret: bool = False
    minus: bool = False
    """Marks a 0 that is subtracted, which its sign cannot show."""


UNKNOWN = Term("?", 0, secret=True)


def total(terms: Iterable[Term]) -> int:
    return sum([term.value for term in terms])


def veiled(terms: Sequence[Term]) -> tuple[Term, ...]:
    """The same sum, with one `UNKNOWN` in place of all its secret terms."""
    known = tuple([term for term in terms if not term.secret])
    return known if len(known) == len(terms) else (*known, UNKNOWN)


def secretly(terms: Iterable[Term], secret: bool = True) -> tuple[Term, ...]:
    return tuple([replace(term, secret=secret) for term in terms])


def negated(terms: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(Term(term.label, -term.value, term.secret, not term.value) for term in terms)


def _signed(term: Term) -> str:
    shown = f"{term.label} {abs(term.value)}".strip()
    return f" {'−' if term.value < 0 or term.minus else '+'} {shown}"


def _is_subtracted(term: Term) -> bool:
    """Dice that show their faces, as in `4dF [− − 0 0]`, can be below 0 and still be added."""
    return term.value < 0 and not term.label.endswith("]")


def working(terms: Sequence[Term]) -> str:
    """`d100 57 + Fight 20 − armour 3 = 74`, or veiled, `d100 57 ± ?` and `? − armour 3`."""
    if len(terms) > 1 and terms[-1] == UNKNOWN and _is_subtracted(terms[0]):
        return "?" + "".join(map(_signed, terms[:-1]))
    text = ""
    for term in terms:
        if term == UNKNOWN:
            return f"{text} ± ?" if text else "?"
        text += _signed(term) if text else f"{term.label} {term.value}".strip()
    return f"{text} = {total(terms)}" if len(terms) > 1 else text or "0"
