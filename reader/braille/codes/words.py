"""Whether print is English, by a word list.

The list is sorted, with many words to a line: it loads in under a millisecond, and bisection finds the line.
"""

import re
import unicodedata
from bisect import bisect
from functools import cache, lru_cache
from pathlib import Path

from reader.braille.codes.notation import CELL

WORD_LIST = Path(__file__).with_name("english-words.txt")
ADDRESS = re.compile(r"(?:https?://|www\.)\S*")
BREAK = re.compile(r"[-–—/ ]|\.\.\.")
OPENING, CLOSING = "\"'‘“«([{<*_", "\"'’”»)]}>*_.,;:!?"
ALPHABET = "abcdefghijklmnopqrstuvwxyz"
ENDINGS = {"", "d", "ll", "m", "re", "s", "t", "ve"}
NOT_A_WORD = re.compile(r"\d|www\.|\w@\w|^(?:\w\.)+\w$")


@cache
def _lines() -> list[str]:
    with WORD_LIST.open(encoding="utf-8") as file:
        return file.readlines()


@lru_cache(maxsize=1 << 14)
def is_word(word: str) -> bool:
    """Whether the list has this word of small letters."""
    lines = _lines()
    return f" {word} " in f" {lines[bisect(lines, word + '!') - 1][:-1]} "


def unaccented(text: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))


def is_english(text: str) -> bool:
    """Whether the text has English words, and nothing that is no word."""
    known, unknown = sense(text)
    return known > 0 and not unknown


@lru_cache(maxsize=1 << 14)
def sense(text: str) -> tuple[int, int]:
    """How many characters of the text are in English words, and how many are in things that are no words.

    Numbers, addresses, initials, lone letters and the punctuation around a word count as neither.
    """
    text = text.lower()
    if len(text) > 1 and text.isalpha() and is_word(text):
        return len(text), 0
    known = unknown = 0
    for part in BREAK.split(ADDRESS.sub("", text) if "/" in text else text):
        word = part.lstrip(OPENING).rstrip(CLOSING)
        if len(word) < 2 and not "\u2800" <= word <= "\u28ff":
            continue
        stem, _, ending = (word if word.isascii() else unaccented(word)).partition("'")
        if (ending in ENDINGS and (is_word(stem) or stem in ALPHABET)) or is_word(word):
            known += len(word)
        elif word.isalpha() or CELL.search(word) or not NOT_A_WORD.search(word):
            unknown += len(word)
    return known, unknown
