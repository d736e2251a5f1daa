"""All that a client can ask of one session, by type and by the first word of a line."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from tabletale.domain.kernel.catalogue import Catalogue, catalogue, ruleset_packages
from tabletale.domain.kernel.command import Command, Request
from tabletale.domain.kernel.event import tag_of
from tabletale.domain.kernel.names import listed
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.ruleset import title_of
from tabletale.protocol.forms import Form, forms_of

_ECHOED = 40


@dataclass(frozen=True)
class Vocabulary:
    ruleset: str
    commands: Mapping[str, type[Request]]
    queries: Mapping[str, type[Request]]
    verbs: Mapping[str, tuple[Form, ...]]

    @property
    def requests(self) -> tuple[type[Request], ...]:
        return (*self.commands.values(), *self.queries.values())

    def refuse_if_foreign(self, name: str, among: Callable[["Vocabulary"], Container[str]]) -> None:
        """Refuses a name, unknown here, that another installed ruleset knows."""
        others = (other for other in ruleset_packages() if other != self.ruleset)
        if owners := [other for other in others if name in among(vocabulary(catalogue(other)))]:
            theirs, ours = listed(map(title_of, owners)), title_of(self.ruleset)
            raise Refusal(
                "wrong_ruleset",
                f"{echo(name)} belongs to the {theirs} rules, and this session plays "
                f"{ours}. Type /help to see what it offers.",
            )


@lru_cache(maxsize=64)
def vocabulary(book: Catalogue, extra: tuple[type[Request], ...] = ()) -> Vocabulary:
    """The catalogue's requests and the `extra` ones, without those of the host alone."""
    sent = [each for each in (*book.commands.values(), *book.queries.values(), *extra) if each.by]
    commands: dict[str, type[Request]] = {tag_of(c): c for c in sent if issubclass(c, Command)}
    queries = {tag_of(q): q for q in sent if not issubclass(q, Command)}
    verbs: dict[str, tuple[Form, ...]] = {}
    for request in (*commands.values(), *queries.values()):
        for form in forms_of(request):
            verbs[form.phrase[0]] = (*verbs.get(form.phrase[0], ()), form)
    return Vocabulary(book.name, commands, queries, verbs)


def echo(typed: object) -> str:
    """What was sent, quoted, short, and safe to print."""
    text = str(typed)
    return repr(text if len(text) <= _ECHOED else f"{text[:_ECHOED]}…")


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A sentence to append, or nothing."""
    wanted, names = typed[:_ECHOED].casefold(), list(known)
    begun = [name for name in names if len(wanted) > 1 and name.startswith(wanted)]
    close = begun[:3] or get_close_matches(wanted, names, 3, 0.65)
    return f" Did you mean {listed(close, 'or')}?" if close else ""
