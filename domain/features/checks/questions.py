"""Questions that wait for a player. They are in the state, so they survive a restart."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from tabletale.domain.features.characters.arrival import Leaving
from tabletale.domain.kernel.audience import EVERYONE, GM, Audience, Seat, Who, gm_and
from tabletale.domain.kernel.command import Choices, Command, Name
from tabletale.domain.kernel.decision import Decision, reacts
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import find, listed, matching, named
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import Register, State
from tabletale.domain.kernel.view import View, section
from tabletale.domain.model.character import CHARACTERS, Character, SatOut, player_of, roster
from tabletale.domain.model.check import Check
from tabletale.domain.model.health import Died
from tabletale.domain.model.lookup import addressable
from tabletale.domain.model.seats import seat_names


class Question(Record):
    """The feature that asks recognises its own questions by `topic`, in reacting to `Answered`."""

    id: str
    of: Who
    """A character, or a seat."""
    topic: str
    prompt: str
    answers: tuple[str, ...] = ("yes", "no")
    check: Check | None = None
    terms: dict[str, int | str] = {}
    """Anything else that the asker needs back."""


QUESTIONS = Register("questions", "game", Question)


class Posed(Event, tag="posed"):
    question: Question

    def evolve(self, state: State) -> State:
        return QUESTIONS.set(state, self.question.id, self.question)


_PRIVATE_ROLL = re.compile(r"Roll [^#]* (blind|for the GM)( #|\.$)")


class Asked(Event, tag="asked"):
    who: Who
    prompt: str
    answers: tuple[str, ...]

    card_tone = "ask"

    @property
    def is_secret(self) -> bool:
        # The first release logged a request for a private roll as everyone's.
        return not self.audience.everyone or bool(_PRIVATE_ROLL.match(self.prompt))

    def is_for(self, seat: Seat) -> bool:
        if self.audience.everyone and self.is_secret:
            return seat.is_gm or seat.id == self.who.id
        return super().is_for(seat)

    def tell(self) -> str:
        return f"{self.who} is asked: {self.prompt} ({listed(self.answers, 'or')})"


class Answered(Event, tag="answered"):
    question: Question
    answer: str

    def evolve(self, state: State) -> State:
        return QUESTIONS.remove(state, self.question.id)


class Lapsed(Event, tag="lapsed"):
    question: str

    def evolve(self, state: State) -> State:
        return QUESTIONS.remove(state, self.question)


def ask(now: Decision, question: Question) -> None:
    now.emit(Posed(question), to=GM)
    asked = Asked(question.of, question.prompt, question.answers)
    now.emit(asked, to=readers_of(now.state, question))


def readers_of(state: State, question: Question) -> Audience:
    """Everyone, unless it asks for a roll that is not open, or asks anyone but a hero or a seat."""
    if question.terms.get("show", "open") != "open":
        return gm_and(question.of.id)
    character = roster.of(state).get(question.of.id)
    return EVERYONE if character is None or character.kind == "hero" else GM


def let_lapse(now: Decision, pointless: Callable[[Question], bool]) -> None:
    for question in QUESTIONS.of(now.state).values():
        if pointless(question):
            now.emit(Lapsed(question.id), to=GM)


def require_no_question(state: State, character: Character) -> None:
    for question in QUESTIONS.of(state).values():
        if question.of.id == character.id:
            raise Refusal("unanswered", f"{character.name} must first answer: {question.prompt}")


def _is_for(state: State, seat: Seat, question: Question) -> bool:
    if character := roster.of(state).get(question.of.id):
        return character.obeys(seat)
    return seat.is_gm or question.of.id == seat.id


def waiting_for(state: State, seat: Seat) -> dict[str, Question]:
    return {id: each for id, each in QUESTIONS.of(state).items() if _is_for(state, seat, each)}


def find_question(state: State, seat: Seat, typed: str, *, checks_first: bool = False) -> Question:
    """Finds by id, character or player. With no name, the oldest, if all are for one character."""
    waiting = waiting_for(state, seat)
    if checks_first:
        waiting = {id: each for id, each in waiting.items() if each.check} or waiting
    names = {id: each.of.name for id, each in waiting.items()}
    if not waiting:
        raise Refusal("no_question", "No question is waiting for you.")
    if not typed and len(set(names.values())) > 1:
        whom = listed(dict.fromkeys(names.values()), "or")
        raise Refusal("ambiguous", f"Say whose question you mean, by adding: for {whom}")
    a_seat = named(typed, seat_names(state)) and not named(typed, names)
    if typed and (a_seat or not matching(typed, names)):
        players = matching(typed, seat_names(state))
        asked = ((q, CHARACTERS.of(state).get(q.of.id)) for q in waiting.values())
        if theirs := [q for q, of in asked if of and [player_of(state, of)] == players]:
            return theirs[0]
    known = addressable(state, seat)
    return waiting[find(typed, names, "question", known) if typed else next(iter(waiting))]


def _questions(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    return {id: each.of.name for id, each in waiting_for(state, seat).items()}


def _answers(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    return {a: a for a in find_question(state, seat, given.get("question", "")).answers}


QuestionName = Annotated[Name, Choices(_questions)]


class Answer(Command, tag="answer"):
    """Answer a question that is waiting for you. The GM can answer for anyone."""

    lines = (
        "answer [answer] [for <question>]",
        "yes [for <question>] answer=yes",
        "no [for <question>] answer=no",
        "roll answer=roll",
    )

    answer: Annotated[Name, Choices(_answers)] = ""
    question: QuestionName = ""

    def decide(self, now: Decision) -> None:
        if self.answer == "roll" and not waiting_for(now.state, now.seat):
            raise Refusal("no_question", "No roll is asked of you. Say what to roll: /roll 2d6")
        question = find_question(now.state, now.seat, self.question)
        answers = question.answers
        typed = self.answer or (answers[0] if len(answers) == 1 else "")
        now.emit(Answered(question, find(typed, {a: a for a in answers}, "answer")), to=GM)

    @classmethod
    @reads(QUESTIONS, roster)
    def offered(cls, state: State, seat: Seat) -> bool:
        return bool(waiting_for(state, seat))


@reacts(Died, order=1)
def _the_dead_do_not_answer(now: Decision, died: Died) -> None:
    let_lapse(now, lambda question: question.of.id == died.who.id)


def _concerns(question: Question, character: str) -> bool:
    return character in (question.of.id, question.check and question.check.against)


@reacts(Leaving, order=1)
def _the_departed_do_not_answer(now: Decision, leaving: Leaving) -> None:
    let_lapse(now, lambda question: _concerns(question, leaving.character))


@reacts(SatOut, order=1)
def _the_absent_do_not_answer(now: Decision, sat_out: SatOut) -> None:
    let_lapse(now, lambda question: _concerns(question, sat_out.character))


@section("questions", QUESTIONS, roster, per="seat")
def _view(state: State, seat: Seat) -> View:
    return {
        id: {
            "of": each.of.id,
            "name": each.of.name,
            "prompt": each.prompt,
            "answers": list(each.answers),
            "yours": _is_for(state, seat, each),
        }
        for id, each in QUESTIONS.of(state).items()
        if readers_of(state, each).includes(seat) or _is_for(state, seat, each)
    }
