"""What is the GM's alone in a command or query that others may send too."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ForGm:
    """Marks a field, as in `Annotated[bool, ForGm()]`, or only these `values` of it.

    Forms, help and completion then offer it to nobody else. The rule itself still refuses it.
    """

    values: tuple[str, ...] = ()
