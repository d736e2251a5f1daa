from tabletale.domain.features.checks.questions import Answer
from tabletale.domain.features.checks.traps import Sprung

WEIGHTS = {Answer: 5}
DISCLOSING = (Sprung,)
