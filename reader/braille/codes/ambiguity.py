"""Doubts about English print that another edition of the code would give differently."""

import re
from collections.abc import Sequence

from reader.braille.codes.notation import CELL
from reader.braille.codes.translation import beyond_ascii
from reader.braille.codes.variety import Variety

TWO_READINGS = "The number {} may be {}, as the English braille codes differ. Check it, or name the code with --table."
GREEK = "A Greek letter stands inside a number or word, so this may be older English braille. Name it with --table."

# What UEB makes of the older decimal point, the point in "a.m." and the italic sign. 2π, 5μg and kΩ pass.
STRAY_GREEK = r"\d[αβγδεφι]|[A-Za-z][α-ω]|[α-λν-ω][a-z]{2}"
# Older British cells with two meanings. A full stop is taken for a denominator only in the middle of a sentence.
BRITISH_DOUBLES = {
    r"(?<!\S)#a2(?!\S)": ("1;", "½"),
    r"(?<=\S )#a4(?=\s+[^\s,#8])": ("1.", "¼"),
    r"(?<=\S )#c4(?=\s+[^\s,#8])": ("3.", "¾"),
}
DOLLARS_OR_POINT = r"(?<!\S)4(#[a-j]+)(?![a-j]|[1'][a-j])"


def ambiguities(signs: Sequence[str], lines: Sequence[str], chosen: Variety) -> tuple[str, ...]:
    """The doubt about a page, given its words in Braille ASCII and its lines of print."""
    text = beyond_ascii(lines)
    if text and re.search("[α-ω]", text) and re.search(STRAY_GREEK, text):
        return (GREEK,)
    readings = (chosen.older or chosen.rivals) and (_by_edition(signs, chosen) or _in_british(signs, chosen))
    return (TWO_READINGS.format(*readings),) if readings else ()


def _by_edition(signs: Sequence[str], chosen: Variety) -> tuple[str, str] | None:
    """The first number that a rival edition reads as something else."""
    for word in (word for word in signs if "#" in word):
        own = chosen.print_of(word)
        for edition in chosen.rivals:
            other = Variety(chosen.contracted, edition).print_of(word)
            if _number(own) != _number(other) and not CELL.search(other):
                return own, other
    return None


def _number(text: str) -> list[str]:
    return re.findall(r"[$£.]?\d+(?:[.,:]\d+)*", text)


def _in_british(signs: Sequence[str], chosen: Variety) -> tuple[str, str] | None:
    text = " ".join(signs)
    if "#" not in text or "British" not in (chosen.edition, *chosen.rivals):
        return None
    if chosen.edition == "British" and (found := re.search(DOLLARS_OR_POINT, text)):
        return "$" + chosen.print_of(found[1]), "." + chosen.print_of(found[1])
    return next((readings for pattern, readings in BRITISH_DOUBLES.items() if re.search(pattern, text)), None)
