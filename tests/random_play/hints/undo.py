from tabletale.domain.features.undo.commands import Redo, Rewind, Undo

COMMANDS = {
    Undo: lambda draft: {"expect": None},
    Redo: lambda draft: {"expect": None},
    Rewind: lambda draft: {
        "to": max(1, draft.state.seq - draft.chance.randrange(8)),
        "bookmark": None,
        "expect": None,
    },
}
WEIGHTS = {Rewind: 0.4, Redo: 8}
