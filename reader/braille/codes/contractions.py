"""A run of letters and contractions in print: as part of a word, and as a word that stands alone."""

import re
import unicodedata
from itertools import groupby
from operator import itemgetter

from reader.braille.codes import ueb_signs as signs
from reader.braille.codes.words import is_word

PREFIXES = '"^_.;@'
TWO_CELLS = signs.INITIAL_LETTER | signs.FINAL_LETTER
ONE_CELL = str.maketrans(signs.GROUPSIGNS | signs.BETWEEN_LETTERS)
PREFIXED = re.compile(r'["^_.;@].')
MODIFIED = re.compile("([\u0300-\u036f])(.)")

VOWELS = tuple("aeiouy")
LONGEST_WORD = 40  # cells; a longer run is not searched for shortforms, which keeps the time linear
SHORTFORM_LENGTHS = (5, 4, 3, 2)
# Those that do not begin with a shorter one are enough to show that a run holds some shortform.
_SHORTEST = sorted(form for form in signs.SHORTFORMS if len(form) == 2 or form[:2] not in signs.SHORTFORMS)
SHORTFORM = re.compile(  # grouped by their first cell, which nearly halves the time of a search
    "|".join(f"(?:{'|'.join(map(re.escape, forms))})" for _, forms in groupby(_SHORTEST, itemgetter(0)))
)
SHORTFORM_STARTS = {form[:2] for form in signs.SHORTFORMS}
NO_PLURAL = {"ab", "alm", "hm"}  # 10.9.5: these would be abs, alms and hms
PLURALS = {form + "s": word + "s" for form, word in signs.SHORTFORMS.items() if form not in NO_PLURAL}
WHOLE_WORDS = PLURALS | signs.SHORTFORMS | signs.WORDSIGNS
# 10.9.3: the shortforms that serve in any longer word, and not only in those of the rulebook's list
ANYWHERE = {"brl", "grt"}
BEFORE_CONSONANT = {"*n"}
FIRST_BEFORE_CONSONANT = {"bl", "f/", "fr", "gd", "lr", "ll", "qk"}
NEVER_BEFORE_VOWEL = {"bl", "fr"}  # bled and Fred are not blinded and friended


def spelled(run: str) -> str:
    """The letters of a run, in which a lower sign is a groupsign."""
    if run.isalpha():
        return run
    if run[:1] in signs.FIRST_SYLLABLES:
        run = signs.FIRST_SYLLABLES[run[0]] + run[1:]
    return _inside(run)


def _inside(run: str) -> str:
    text = PREFIXED.sub(_two_cells, run).translate(ONE_CELL)
    return text if text.isascii() else _accented(text)


def _two_cells(sign: re.Match[str]) -> str:
    return TWO_CELLS.get(sign[0]) or signs.MODIFIERS[sign[0]]


def _accented(text: str) -> str:
    text = MODIFIED.sub(r"\2\1", text)
    for parts, letter in signs.COMPOSED.items():
        text = text.replace(parts, letter)
    return unicodedata.normalize("NFC", text)


def standing_alone(run: str) -> str:
    """The word that a run means when it stands alone."""
    if run in WHOLE_WORDS:
        return WHOLE_WORDS[run]
    text = spelled(run)
    return _longer_word(run) or text if SHORTFORM.search(run) and not is_word(text) else text


def all_standing_alone(runs: list[str]) -> dict[str, str]:
    """`standing_alone` for many runs without accents."""
    text = "\n" + "\n".join(runs)
    for sign, letters in signs.FIRST_SYLLABLES.items():
        text = text.replace("\n" + sign, "\n" + letters)
    text = PREFIXED.sub(_two_cells, text)
    for sign, letters in (signs.GROUPSIGNS | signs.BETWEEN_LETTERS).items():
        text = text.replace(sign, letters)
    words = dict(zip(runs, text.split("\n")[1:], strict=True))
    for run in filter(SHORTFORM.search, runs):
        if run not in WHOLE_WORDS and not is_word(words[run]):
            words[run] = _longer_word(run) or words[run]
    words.update(WHOLE_WORDS)
    return words


def _longer_word(run: str) -> str | None:
    """The word that the run makes if it holds shortforms.

    The rulebook lists the longer words that may use each shortform. They are the real words that it makes, so the
    word list stands in for that list. Only a run that is no word as it is spelled comes here.
    """
    free = []
    for start in range(len(run) - 1 if len(run) <= LONGEST_WORD else 0):
        if run[start : start + 2] not in SHORTFORM_STARTS or (start and run[start - 1] in PREFIXES):
            continue
        for form in dict.fromkeys(run[start : start + length] for length in SHORTFORM_LENGTHS):
            if form not in signs.SHORTFORMS:
                continue
            rest = _inside(run[start + len(form) :])
            before_vowel = rest.startswith(VOWELS)
            if before_vowel and form in NEVER_BEFORE_VOWEL:
                continue
            word = spelled(run[:start]) + signs.SHORTFORMS[form] + rest
            if is_word(word):
                return word
            before_consonant = form in BEFORE_CONSONANT or (start == 0 and form in FIRST_BEFORE_CONSONANT)
            if form in ANYWHERE or (before_consonant and not before_vowel):
                free.append((start, form))
    for start, form in reversed(free):
        run = run[:start] + signs.SHORTFORMS[form] + run[start + len(form) :]
    return spelled(run) if free else None
