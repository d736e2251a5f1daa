from tabletale.domain.features.gm.asked_rolls import AskCheck, AskRoll
from tabletale.domain.features.gm.encounters import Launch, Prepare
from tabletale.domain.features.gm.handouts import (
    HandoutRewritten,
    HandoutShown,
    RewriteHandout,
    WriteHandout,
)
from tabletale.domain.features.gm.harm import Dose, Kill
from tabletale.domain.features.gm.notes import TakeNote
from tabletale.domain.features.gm.revealed_rolls import RevealRoll
from tabletale.domain.features.gm.roles import Demote, Hand, Promote
from tabletale.domain.features.gm.sheet_edits import Describe, Rename, Set
from tabletale.domain.features.table.kept_records import Restore
from tabletale.domain.features.table.macros import SaveMacro
from tabletale.domain.features.table.pause import Pause, Resume


def _dose(draft):
    amount, dice = draft.one_of(((1, None), (3, None), (500, None), (None, "2d6"), (None, "1d4-3")))
    return {"amount": amount, "dice": dice}


def _set(draft):
    return {"target": draft.one_of(draft.choices("target"))}


COMMANDS = {
    Dose: _dose,
    Prepare: lambda draft: {"name": draft.secret()},
    RevealRoll: lambda draft: {"entry": None},
    Restore: lambda draft: {"name": ""},
    RewriteHandout: lambda draft: {"text": draft.secret()},
    SaveMacro: lambda draft: {"name": draft.one_of(("sneak", "luck", "d6"))},
    Set: _set,
    TakeNote: lambda draft: {"text": draft.secret()} if draft.seat.is_gm else {},
    WriteHandout: lambda draft: {"text": draft.secret()},
}
WEIGHTS = dict.fromkeys((AskCheck, AskRoll, Describe, Hand, Launch, Prepare, Rename), 0.4)
WEIGHTS |= {
    Kill: 0.2,
    Pause: 0.1,
    Resume: 10,
    Promote: 0.1,
    Demote: 4,
    TakeNote: 0.4,
    WriteHandout: 0.4,
}
DISCLOSING = (HandoutShown, HandoutRewritten)
