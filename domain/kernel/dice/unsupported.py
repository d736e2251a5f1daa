"""Other programs' dice notation that is not read here, so that a refusal can name it."""

import re

_FEATURES = {
    r"[<>=≤≥]|c[sf](?![a-z])|f[0-9<>=]": "comparing dice and counting successes",
    r"r[or]?(?![a-z])": "rerolling",
    r"(mi|min|ma|max)[0-9]": "a floor or ceiling on each die",
    r"!": "that kind of explosion",
    r"\{": "a group of rolls",
    r"[dk][hl]|[dk][0-9]+(?![0-9]|d[0-9])": "a computed count, or a second keep or drop,",
    r"(floor|ceil|round|abs) *\(": "a function",
    r"\[\[": "an inline roll",
}
_RESPELLINGS = {
    r"adv(antage)?\b": "for advantage, write 2d20kh1",
    r"dis(adv|advantage)?\b": "for disadvantage, write 2d20kl1",
    r"[lh]\b": "to drop the lowest die write 4d6dl1, and for the highest 4d6dh1",
    r"x(?![a-z])|xd[0-9]": "to multiply, write *; repeating a roll is not supported",
}


def explanation(rest: str) -> str | None:
    """Why the text that starts with `rest` cannot be read, if it is notation from elsewhere."""
    for pattern, feature in _FEATURES.items():
        if re.match(pattern, rest, re.IGNORECASE):
            return f"{feature} is not supported"
    for pattern, advice in _RESPELLINGS.items():
        if re.match(pattern, rest, re.IGNORECASE):
            return advice
    return None
