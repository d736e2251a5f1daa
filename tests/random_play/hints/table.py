from tabletale.domain.catalogue import catalogue
from tabletale.domain.table.options import SetOption
from tabletale.domain.table.seats import Invite, Remove


def _option(draft):
    option = draft.one_of(catalogue(draft.state.ruleset).options.values())
    if isinstance(option.default, bool):
        values = (True, "off")
    else:
        values = option.among or (option.default, option.default + 3, option.low)
    return {"option": option.name, "value": draft.one_of(values)}


COMMANDS = {SetOption: _option}
WEIGHTS = {Invite: 0.2, Remove: 0.1}
