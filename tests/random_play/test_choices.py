"""A form's choices are all those, and only those, with which the server would accept it."""

import re
from collections import Counter
from itertools import islice
from random import Random

import msgspec
import pytest

from tabletale.domain import engine
from tabletale.domain.kernel.catalogue import catalogue, ruleset_packages
from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.event import tag_of
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.seats import SEATS
from tabletale.protocol.choices import UNFINISHED, Sieve, is_picked, stand_in
from tabletale.protocol.completion import choices_for
from tabletale.protocol.fields import fields_for
from tabletale.protocol.guide import ChoicesFor
from tabletale.protocol.requests import build
from tests.random_play.game import Game

every_ruleset = pytest.mark.parametrize("ruleset", ruleset_packages())

FOR_WHAT_WAS_TYPED = {
    "already_so", "bad_amount", "bad_command", "bad_money", "bad_name", "bad_option", "bad_value",
    "cannot_pay", "empty", "illegal_character", "name_taken", "no_way", "not_allowed",
    "not_enough", "one_side", "out_of_range",
}  # fmt: skip
"""The test types "Something new" and 1 wherever it must, and leaves out all that it may."""


def in_form_order(request, seat):
    """As the page asks them: who acts comes first, and most forms act where the party is."""
    fields = fields_for(request, seat.role)
    leads = "turn" in fields or not issubclass(request, Command)
    asked = [each for each in fields.values() if each.name != "place" or each.required]
    return sorted(asked, key=lambda field: not (leads and field.name == "actor"))


def filled_in(request, state, seat, chance):
    """As a user would, top to bottom. None if the form says that there is nothing to choose."""
    picks, typed = {}, {}
    for field in in_form_order(request, seat):
        if is_picked(field):
            query = ChoicesFor(tag_of(request), field.name, picks)
            ids = [each["id"] for each in query.answer(state, seat)["choices"]]
            if ids:
                id = chance.choice(ids)
                picks[field.name] = (id,) if field.shape == "list" else id
            elif field.required:
                return None
        elif field.required:
            typed[field.name] = stand_in(field)
    return picks and picks | typed


@every_ruleset
def test_every_form_that_is_filled_from_its_choices_is_accepted(ruleset):
    game, chance, book = Game(ruleset, 4), Random(4), catalogue(ruleset)
    requests = [*book.commands.values(), *(q for q in book.queries.values() if not q.heavy)]
    requests = [each for each in requests if not getattr(each, "about_past", False)]
    faults, sent = {}, Counter()
    for _ in islice(game.play(400), 40, None, 40):
        state = game.timeline.state
        seat = chance.choice(list(SEATS.of(state).values()))
        can = {tag for tags in engine.view(state, seat)["can"].values() for tag in tags}
        for request in requests:
            is_open = tag_of(request) in can or not issubclass(request, Command)
            values = is_open and seat.role in request.by and filled_in(request, state, seat, chance)
            if not values:
                continue
            sent[tag_of(request)] += 1
            try:
                built = build(request, values)
                (engine.decide if isinstance(built, Command) else engine.answer)(state, seat, built)
            except Refusal as refusal:
                fields = fields_for(request, seat.role).values()
                types = not all(is_picked(each) or each.name == "turn" for each in fields)
                is_the_example = re.search("no such coin|still owes that roll", refusal.message)
                if not is_the_example and refusal.code not in UNFINISHED | (
                    FOR_WHAT_WAS_TYPED if types else set()
                ):
                    faults[tag_of(request)] = f"{values}: {refusal.code}: {refusal}"
    assert not faults, "\n".join(f"{tag} {fault}" for tag, fault in faults.items())
    assert len(sent) > 40, "too few forms could be filled in to show much"


@every_ruleset
def test_no_choice_that_was_accepted_is_left_out(ruleset):
    faults, kept = {}, 0
    for state, seat, command, result, _ in Game(ruleset, 5).play(700):
        if isinstance(result, Refusal) or not command.by or getattr(command, "place", ""):
            continue
        request, values, given = type(command), msgspec.to_builtins(command), {}
        for field in filter(is_picked, in_form_order(request, seat)):
            if not (value := values.get(field.name)):
                continue
            listed = choices_for(request, field, given, state, seat)
            ids = [value] if field.shape == "one" else value
            if len(ids) == 1 and ids[0] in listed:
                sieve = Sieve(request, field, given, state, seat)
                kept += 1
                if not sieve.keeps(ids[0]):
                    faults[f"{tag_of(request)}.{field.name}"] = f"{values}: {sieve.why}"
            given[field.name] = value
    assert not faults, "\n".join(f"{name} {fault}" for name, fault in faults.items())
    assert kept > 50
