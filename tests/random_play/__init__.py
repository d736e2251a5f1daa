"""A seeded random player for any ruleset, and the promises that every game it plays must keep.

`RandomPlayer.propose(state)` gives a seat and a command, built from the catalogue alone: what
`view.can` offers, each field's type, and its `Choices`. `Game` decides them with no server, and
`Audit` checks each step. For a long run, or to repeat one that failed:

    python -m tests.random_play --rules swill --seed 0 --games 50 --steps 2000

A new command is played with no further work. If `test_every_command_is_accepted` names it, generic
values cannot satisfy it, and it needs a hint. Add a module for your concept under `hints/`; it is
found by itself, and may define any of these:

    COMMANDS = {Buy: lambda draft: {"count": 1}}    some fields of a command and its subclasses;
                                                    the rest are generic, and None leaves one out
    FIELDS = {"money": lambda draft: "3 gc"}        every field of that name that has no `Choices`
    WEIGHTS = {Attack: 6, Dismiss: 0.3}             how often it is tried; the usual weight is 1
    DISCLOSING = (Sprung,)                          events that rightly make a secret public

A hint gets a `Draft`, with the `state`, the `seat`, the `values` so far, `one_of`, `choices`, and
`chance`, its only source of randomness. `draft.secret()` gives marked text that no player may be
shown. The `name` of anything that the GM makes `hidden` is marked without a hint, and stops being
a secret once the state holds it in a record that is not `hidden`.
"""
