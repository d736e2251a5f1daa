"""The commonest condition for offering a command: that there is something for it to act on."""

from typing import Any

from tabletale.domain.kernel.derived import Input, reads


def while_any(*inputs: Input) -> Any:
    """For a command's class body: `offered = while_any(SITES)` offers it while there is a site."""
    condition = reads(*inputs)(lambda cls, state, seat: any(each.of(state) for each in inputs))
    return classmethod(condition)
