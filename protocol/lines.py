"""From a typed line to the same command or query that a map would give.

`Request` sets out the grammar of forms, and `docs/players/commands.md` says it for players.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from itertools import takewhile
from typing import NamedTuple, NoReturn

from tabletale.domain.kernel.catalogue import Catalogue
from tabletale.domain.kernel.command import Request
from tabletale.domain.kernel.names import folded, listed, matching, named
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.forms import Form, Keyword, Maybe, Slot
from tabletale.protocol.matcher import Filled, Matcher, Position
from tabletale.protocol.requests import build, check_text, unknown_field
from tabletale.protocol.vocabulary import Vocabulary, did_you_mean, echo, vocabulary
from tabletale.protocol.words import MAX_WORDS, Word, as_keyword, joined, words_of

MAX_LINE = 5000
_LONGEST_PLACE = 12

_LEAD = re.compile(r"[\s:]*/?")


class Opening(NamedTuple):
    """A line's words from its verb on, and the name in the `as NAME` before them."""

    actor: Word | None
    words: list[Word]


def parse_line(
    line: str,
    catalogue: Catalogue,
    extra: Sequence[type[Request]] = (),
    places: Callable[[], Mapping[str, str]] = dict,
) -> Request:
    """The command, query or `extra` request that a line spells, or a `Refusal`.

    `places` gives the names that can follow `in`, as the seat knows them.
    """
    if len(line) > MAX_LINE:
        raise Refusal("bad_line", f"A line may have {MAX_LINE:,} characters, not {len(line):,}.")
    line = line.rstrip(" \t\r\n")
    check_text(line, "The line", prose=True)
    known = vocabulary(catalogue, tuple(extra))
    actor, words = opening(line, known)
    if not words:
        wanted = "Say who does what: /as NAME COMMAND." if actor else "The line is empty."
        raise Refusal("bad_line", f"{wanted} Type /help to see the commands.")
    if words[0].keyword not in known.verbs:
        _refuse_verb(line[words[0].start : words[0].end], known)
    words = _with_place(words, known.verbs[words[0].keyword], places)
    matchers = [Matcher(form, line, _with_squares(form, words)) for form in _likely(known, words)]
    matches = [(matcher, position) for matcher in matchers if (position := matcher.match())]
    if not matches:
        raise _mismatch(matchers)
    matcher, position = max(matches, key=lambda match: _closeness(match[1]))
    try:
        return build(matcher.form.request, matcher.values(_acted(matcher.form, position, actor)))
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{refusal.message} {_usage([matcher.form])}") from None


def opening(line: str, known: Vocabulary) -> Opening:
    words = _words_after(line, 0)
    if not words or words[0].keyword != "as":
        return Opening(None, words)
    if len(words) < 3 or words[1].quoted:
        return Opening(joined(words[1:2]), _words_after(line, words[:2][-1].end))
    verbs = [n for n in range(2, len(words)) if words[n].keyword.lstrip("/") in known.verbs]
    for n, word in enumerate(words[1:], 1):
        # After a verb that takes free text, a colon is part of that text.
        if n in verbs and any(form.has_rest for form in known.verbs[word.keyword.lstrip("/")]):
            break
        if ":" in word.keyword:
            colon = line.index(":", word.start)
            name = " ".join(line[words[1].start : colon].split())
            return Opening(Word(name), _words_after(line, colon))
    verb = verbs[0] if verbs else 2
    return Opening(joined(words[1:verb]), _words_after(line, words[verb].start))


def _words_after(line: str, start: int) -> list[Word]:
    lead = _LEAD.match(line, start)
    return words_of(line, lead.end() if lead else start)


def _with_squares(form: Form, words: list[Word]) -> list[Word]:
    """Where a form takes a square, `28,100` is no number in the thousands."""
    if "," not in form.joints:
        return words
    is_square = re.compile(r"([0-9]+),([0-9]+)").fullmatch
    apart: list[Word] = []
    for word in words:
        if square := is_square(word.keyword):
            comma = word.start + len(square[1])
            spans = (word.start, comma), (comma, comma + 1), (comma + 1, word.end)
            texts = zip((square[1], ",", square[2]), spans, strict=True)
            apart += (Word(text, *span, keyword=text) for text, span in texts)
        else:
            apart.append(word)
    return apart


def _with_place(
    words: list[Word], forms: Sequence[Form], places: Callable[[], Mapping[str, str]]
) -> list[Word]:
    """Reads `in Crypt` as `place=Crypt`. Only a place's full name counts, so a shop can still be
    called Hole in the Wall."""
    typed = tuple(word.keyword for word in words)
    if "in" not in typed or not any(
        form.takes_a_place and typed[: len(form.phrase)] == form.phrase for form in forms
    ):
        return words
    names = places()
    for at in (n for n, word in enumerate(typed) if word == "in"):
        for end in range(min(len(words), at + _LONGEST_PLACE), at + 1, -1):
            name = words[at + 1 : end]
            if not any(word.key for word in name) and (ids := named(joined(name).text, names)):
                pair = Word(ids[0], words[at].start, name[-1].end, quoted=True, key="place")
                return [*words[:at], *words[end:], pair]
    _refuse_a_near_miss(words[len(typed) - typed[::-1].index("in") :], names)
    return words


def _refuse_a_near_miss(words: Sequence[Word], names: Mapping[str, str]) -> None:
    """Taken as part of a name, it would put the GM's preparation on the table."""
    tail = [*takewhile(lambda word: not word.key, words)]
    keys = {folded(name): id for id, name in names.items()}
    for end in range(min(len(tail), _LONGEST_PLACE), 0, -1):
        typed = joined(tail[:end]).text.strip(".,;:!?")
        close = [keys[key] for key in get_close_matches(folded(typed), keys, 1, 0.75)]
        if near := (len(typed) > 3 and matching(typed, names)) or close:
            raise Refusal(
                "bad_line",
                f"Do you mean in {names[near[0]]}? Type the place's full name. "
                "If it is part of another name, put that name in quotes.",
            )


def _likely(known: Vocabulary, words: Sequence[Word]) -> Sequence[Form]:
    """The verb's forms, without those that would read a mistake as part of a name.

    Beside `steal [what] from <target>`, a line that has `from` in it is not `steal <target>`.
    Beside `give [count] <item> to <target>`, `give 2 gc` is not a gift of gc to Goblin 2.
    """
    forms = known.verbs[words[0].keyword]
    typed = {word.keyword for word in words}
    marked = [form for form in forms if form.joints & typed or _opens_with_count(form, words)]
    taken = {(form.request, form.phrase) for form in marked}
    return [
        form
        for form in forms
        if form.has_rest or form in marked or (form.request, form.phrase) not in taken
    ]


def _opens_with_count(form: Form, words: Sequence[Word]) -> bool:
    at = len(form.phrase)
    match form.steps[at : at + 2], words[at : at + 1]:
        case (Maybe(), Slot(field)), [word] if field.name == "count":
            return word.text.lstrip("-−")[:1].isdigit() and not word.quoted
    return False


def _closeness(position: Position) -> tuple[int, int]:
    """Most keywords wins, and then most numbers and listed values; a tie goes to the first form."""
    return position.keywords, sum("text" not in each.field.kinds for each in position.filled)


def _acted(form: Form, position: Position, actor: Word | None) -> Position:
    if actor is None:
        return position
    if "actor" not in form.fields:
        verb = " ".join(form.phrase)
        raise Refusal("bad_line", f"No character is needed for {verb}, so leave out 'as NAME'.")
    return position.on(0, 0, Filled(form.fields["actor"], [actor]))


def _refuse_verb(typed: str, known: Vocabulary) -> NoReturn:
    known.refuse_if_foreign(as_keyword(typed), lambda other: other.verbs)
    if re.match(r"[0-9]*d[0-9%F]", typed, re.IGNORECASE):
        hint = " To roll dice, start with /roll."
    else:
        hint = did_you_mean(typed, known.verbs) or " Type /help for the list."
        hint += " To talk, start with /say."
    raise Refusal("unknown_command", f"There is no command {echo(typed)}.{hint}")


def _mismatch(matchers: Sequence[Matcher]) -> Refusal:
    """Explains the attempt that came furthest, and shows the forms that it might have meant."""
    tried = [(matcher, position) for matcher in matchers for position in matcher.reached.values()]
    named = [
        (matcher, position)
        for matcher, position in tried
        if position.step >= len(matcher.form.phrase)
    ]
    if not named:
        forms = [matcher.form for matcher in matchers]
        phrases = dict.fromkeys(" ".join(form.phrase) for form in forms)
        return Refusal("bad_line", f"Do you mean {listed(phrases, 'or')}? {_usage(forms)}")
    longest = max(len(matcher.form.phrase) for matcher, _ in named)
    named = [
        (matcher, position) for matcher, position in named if len(matcher.form.phrase) == longest
    ]
    matcher, position = max(named, key=lambda attempt: _progress(*attempt))
    shown = [m.form for m in matchers if m.form.phrase[:longest] == matcher.form.phrase]
    return Refusal("bad_line", f"{_fault(matcher, position)} {_usage(shown)}")


def _progress(matcher: Matcher, position: Position) -> tuple[int, int, int]:
    """Ranks failed matches: a missing word explains best, then a bad value, then an extra word."""
    if position.word == len(matcher.words):
        return position.keywords, position.word, position.step
    return position.keywords, position.word, isinstance(matcher.form.step(position.step), Slot)


def _fault(matcher: Matcher, position: Position) -> str:
    form, words = matcher.form, matcher.words
    step = form.step(position.step)
    if position.word >= MAX_WORDS:
        return f"That is more than the {MAX_WORDS} words that this command can take."
    if position.word == len(words):
        slots = (each for each in form.steps[position.step :] if isinstance(each, Slot))
        if isinstance(step, Keyword) and not isinstance(form.step(position.step + 1), Slot):
            return f"The word '{step.word}' is missing."
        field = next(slots).field
        takes = "" if "text" in field.kinds else f": {field.takes}"
        if isinstance(step, Keyword):
            return f"The line needs '{step.word} <{field.name}>'{takes}."
        return f"The line stops before <{field.name}>{takes}."
    word = words[position.word]
    typed = echo(matcher.line[word.start : word.end])
    if word.is_unclosed:
        return f"The quote in {typed} is never closed."
    if word.key:
        known = form.field(word.key)
        return f"{typed} does not fit." if known else unknown_field(form.request, word.key).message
    match step:
        case Slot(field) if "text" not in field.kinds:
            return f"<{field.name}> must be {field.takes}, not {typed}."
        case Slot(field):
            return f"<{field.name}> is missing before {typed}."
        case Keyword(wanted):
            return f"The word '{wanted}' is missing before {typed}."
    return f"{typed} does not fit there."


def _usage(forms: Sequence[Form]) -> str:
    return "Usage: " + " | ".join(dict.fromkeys(form.usage for form in forms))
