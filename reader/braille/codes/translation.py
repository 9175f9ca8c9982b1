"""A page in print, and the doubts that any code can have about it."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from reader.braille.codes.notation import CELL

# A stray sign stands in the print as its cells. In more than this share of the words, they suggest the wrong code.
MOST_MEANINGLESS = 0.03
MEANINGLESS = (
    "Some signs have no meaning in this code and are shown as braille cells. Check --language, --grade or --table."
)


class Translation(NamedTuple):
    lines: tuple[str, ...]
    doubts: tuple[str, ...] = ()


def foreign(language: str) -> str:
    return f"The text does not read as {language}. If it is in another language, name that with --language."


def beyond_ascii(lines: Sequence[str]) -> str:
    """The few lines that can hold a cell or a letter of another script."""
    return " ".join(filterfalse(str.isascii, lines))


def meaningless(lines: Sequence[str]) -> tuple[str, ...]:
    """The doubt about print in which too many cells are left, if it is called for."""
    if not CELL.search(beyond_ascii(lines)):
        return ()
    words = " ".join(lines).split()
    return (MEANINGLESS,) if sum(bool(CELL.search(word)) for word in words) > MOST_MEANINGLESS * len(words) else ()
