"""The WMO codes behind rp5.ru's Russian and English sentences, as patterns in order of the code."""

import re

AMOUNTS = (
    "облаков нет|no clouds",
    "10 (или менее но не|or less but not) 0",
    "20 30",
    "40",
    "50",
    "60",
    "70 80",
    "90 (или более но не|or more but not) 100",
    "100",
    "(небо не видно|sky obscured) .*",
)
HIGH_FORMS = (
    "перистых .* нет|no cirrus .*",
    "(перистые нитевидные|cirrus fibratus) .*",
    "(перистые плотные в виде|cirrus spissatus in patches) .*",
    "перистые плотные образовавшиеся .*|cirrus spissatus cumulonimbogenitus",
    "(перистые когтевидные|cirrus uncinus) .*",
    "перистые часто .* менее чем на 45|cirrus often .* does not reach 45 .*",
    "перистые часто .* выше 45 .*|cirrus often .* more than 45 .*",
    "(перисто слоистые покрывающие|cirrostratus covering) .*",
    "(перисто слоистые не распространяющиеся|cirrostratus not progressively) .*",
    "(перисто кучевые одни|cirrocumulus alone) .*",
)


def code_of(wording: str, patterns: tuple[str, ...]) -> int | None:
    """The code of a sentence, whatever its punctuation, spacing and letter case; None if it is not known."""
    words = " ".join(re.findall(r"\w+", wording.casefold()))
    return next((code for code, pattern in enumerate(patterns) if re.fullmatch(pattern, words)), None)
