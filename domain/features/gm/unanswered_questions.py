"""Open questions as the GM handles them: who owes an answer, answering for all, and cancelling."""

from collections.abc import Mapping
from typing import Annotated, Any

from tabletale.domain.features.checks.questions import (
    QUESTIONS,
    Answered,
    Lapsed,
    Question,
    find_question,
    readers_of,
    waiting_for,
)
from tabletale.domain.kernel.audience import GM, Seat, Who
from tabletale.domain.kernel.command import GM_ONLY, Choices, Command, Name, Query
from tabletale.domain.kernel.decision import Decision
from tabletale.domain.kernel.derived import reads
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.names import key_of
from tabletale.domain.kernel.offers import while_any
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State

_ALL = "all"


def _without_choice(state: State) -> list[Question]:
    return [each for each in QUESTIONS.of(state).values() if len(each.answers) == 1]


class AnswerAll(Command, tag="answer_all"):
    """Make every roll and check that is still owed. A question with a choice stays open."""

    lines = ("answer all", "answer for all")
    by = GM_ONLY

    def decide(self, now: Decision) -> None:
        owed = _without_choice(now.state)
        if not owed:
            hint = " To choose for someone: /yes for NAME" if QUESTIONS.of(now.state) else ""
            raise Refusal("no_question", f"No roll or check is owed.{hint}")
        for question in owed:
            if question.id in QUESTIONS.of(now.state):
                now.emit(Answered(question, question.answers[0]), to=GM)

    @classmethod
    @reads(QUESTIONS)
    def offered(cls, state: State, seat: Seat) -> bool:
        return bool(_without_choice(state))


class QuestionCancelled(Event, tag="question_cancelled"):
    who: Who
    prompt: str

    def tell(self) -> str:
        return f"{self.who} need not answer: {self.prompt}"


def _open(state: State, seat: Seat, given: Mapping[str, Any]) -> Mapping[str, str]:
    return {id: each.of.name for id, each in waiting_for(state, seat).items()} | {_ALL: _ALL}


class CancelQuestion(Command, tag="cancel_question"):
    """Withdraw a question without an answer: `cancel question for Ana`, or `cancel all`."""

    lines = ("cancel question [for <question>]", "cancel all question=all")
    by = GM_ONLY
    offered = while_any(QUESTIONS)

    question: Annotated[Name, Choices(_open)] = ""

    def decide(self, now: Decision) -> None:
        questions = list(QUESTIONS.of(now.state).values())
        if not questions:
            raise Refusal("no_question", "No question is open.")
        if key_of(self.question) != _ALL:
            questions = [find_question(now.state, now.seat, self.question)]
        for question in questions:
            now.emit(Lapsed(question.id), to=GM)
            told = readers_of(now.state, question)
            now.emit(QuestionCancelled(question.of, question.prompt), to=told)


class Waiting(Query, tag="waiting"):
    """List who has yet to answer, and what they were asked."""

    lines = ("waiting",)
    by = GM_ONLY

    def answer(self, state: State, seat: Seat) -> dict[str, Any]:
        questions = QUESTIONS.of(state)
        lines = (f"{each.of}: {each.prompt}" for each in questions.values())
        return {"questions": list(questions), "text": "\n".join(lines) or "Everyone has answered."}
