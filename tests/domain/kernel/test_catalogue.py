import sys
from concurrent.futures import ThreadPoolExecutor, wait
from types import ModuleType

import pytest

from tabletale.domain.kernel import catalogue as cataloguing
from tabletale.domain.kernel.catalogue import Catalogue, catalogue, ruleset_packages
from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.decision import reacts
from tabletale.domain.kernel.option import Option
from tabletale.domain.model.health import Died


def ruleset_of(monkeypatch, **values):
    module = ModuleType("homebrew")
    vars(module).update(values)
    monkeypatch.setitem(sys.modules, "homebrew", module)
    return Catalogue("homebrew", "homebrew")


def names(hooks):
    return [hook.run.__name__ for hook in hooks]


def test_a_death_is_answered_in_the_released_order():
    assert names(catalogue("swill").reactions[Died])[:5] == [
        "_the_dead_do_not_answer",
        "_the_dead_leave_a_pile",
        "_the_dead_do_not_trade",
        "_the_dead_withdraw",
        "_victors_share",
    ]


@pytest.mark.parametrize("ruleset", ruleset_packages())
def test_the_order_of_hooks_does_not_follow_the_names_of_modules(ruleset, monkeypatch):
    usual, walk = catalogue(ruleset), cataloguing._walk
    monkeypatch.setattr(cataloguing, "_walk", lambda package: reversed(list(walk(package))))
    turned = Catalogue(ruleset, ruleset_packages()[ruleset])
    assert list(turned.commands) != list(usual.commands)
    assert (turned.reactions, turned.guards) == (usual.reactions, usual.guards)
    assert turned.settlements == usual.settlements


def test_two_reactions_to_one_event_must_say_which_is_first(monkeypatch):
    def mourn(now, died): ...
    def bury(now, died): ...

    book = ruleset_of(monkeypatch, a=reacts(Died, order=2)(bury), b=reacts(Died)(mourn))
    assert names(book.reactions[Died])[-2:] == ["mourn", "bury"]
    with pytest.raises(TypeError, match="bury and mourn both have order=1"):
        ruleset_of(monkeypatch, a=reacts(Died)(bury), b=reacts(Died)(mourn))


def test_a_ruleset_may_replace_a_shared_tag_but_not_repeat_its_own(monkeypatch):
    class Shout(Command, tag="say"): ...

    class Mutter(Command, tag="say"): ...

    assert ruleset_of(monkeypatch, a=Shout).commands["say"] is Shout
    with pytest.raises(TypeError, match="command 'say' is declared twice"):
        ruleset_of(monkeypatch, a=Shout, b=Mutter)
    with pytest.raises(TypeError, match="option 'grim' is declared twice"):
        ruleset_of(monkeypatch, a=Option("grim", True, ""), b=Option("grim", False, ""))


def test_a_catalogue_can_be_made_while_another_thread_imports(monkeypatch):
    module = ModuleType("homebrew")
    vars(module).update({f"value{n}": object() for n in range(300_000)})
    monkeypatch.setitem(sys.modules, "homebrew", module)
    with ThreadPoolExecutor(1) as pool:
        made, added = pool.submit(Catalogue, "homebrew", "homebrew"), 0
        while not wait([made], timeout=0.0001).done:
            setattr(module, f"submodule{(added := added + 1)}", None)
    assert "say" in made.result().commands
