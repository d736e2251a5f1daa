from tabletale.domain.checks.questions import Answer
from tabletale.domain.checks.traps import Sprung

WEIGHTS = {Answer: 5}
DISCLOSING = (Sprung,)
