"""A reading as it is best heard."""

import re

from reader.reading import Hand, Reading
from reader.units import UNITS

SIGNS = {".": "point", ",": "comma", ":": "colon", "-": "dash", "+": "plus", "/": "slash"}


def spoken(reading: Reading) -> str:
    if reading.kind == "digits":
        return "\n\n".join(
            f"{spelled(line.text)} {UNITS.get(line.unit or '', line.unit or '')}".strip() + "."
            for line in reading.lines
        )
    if isinstance(reading, Hand):  # rows of dots and letters say nothing to the ear
        sentences = [line for line in reading.text.splitlines() if line not in reading.rows]
        return without_capitals(re.sub(r"(?<=\b\w) (?=\w\b)", ", ", "\n\n".join(sentences)))
    return reading.text


def without_capitals(text: str) -> str:
    """With words of tiles in small letters, since voices spell out capitals unevenly."""
    return re.sub(r"[\w?]{2,}", lambda word: word[0].lower() if word[0].isupper() else word[0], text)


def spelled(number: str) -> str:
    """Digit by digit, so that no zero is lost and no voice takes it for a date."""
    words = [SIGNS.get(character, character) for character in number]
    return " ".join(["minus", *words[1:]] if number.startswith("-") else words)
