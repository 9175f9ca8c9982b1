"""The print for all the words of a text at once.

Nearly every word is one run of letters between a few marks. Spelling those together, in one string, is many times
quicker than walking through each. The tests hold the result to that of `ueb.read`.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain

from reader.braille.codes import ueb
from reader.braille.codes.contractions import all_standing_alone

OPENING = r'8|"<|'
CLOSING = r"""(?:'[dst]|'ll|'[rv]e|)(?:[1-4680]|">){0,4}"""
CASES: dict[str, Callable[[str], str]] = {",": str.capitalize, ",,": str.upper}
NOT_LETTERS = ("==", "gggggg", "cccccc")  # crossed-out cells, and separator lines


def glossary(words: Sequence[str], mode: int) -> dict[str, str]:
    """The print of the words that are plain, or plain parts with hyphens between, where no passage is open."""
    compounds = [word.split("-") for word in words if "-" in word]
    prints = _of_plain_words([*words, *chain.from_iterable(compounds)], mode)
    for parts in compounds:
        if all(map(prints.__contains__, parts)):
            prints["-".join(parts)] = "-".join(map(prints.__getitem__, parts))
    return prints


def _of_plain_words(words: Sequence[str], mode: int) -> dict[str, str]:
    text = "\n".join([*words, ""])
    for signs in NOT_LETTERS:
        text = text.replace(signs, " ")  # no plain word has a space
    parts = _plain(mode).split(text)
    openings, capitals, runs, closings = (parts[group::5] for group in (1, 2, 3, 4))
    distinct = list(filter(None, dict.fromkeys(runs)))
    if not distinct:
        return {}
    before = {signs: ueb.read(signs + "a", mode)[0][:-1] for signs in set(openings) - {None}}
    after = {signs: ueb.read("a" + signs, mode)[0][1:] for signs in set(closings) - {None}}
    letters = {run: run for run in distinct} if mode & ueb.UNCONTRACTED else all_standing_alone(distinct)
    return {
        word: f"{before[opening]}{CASES[capital](letters[run]) if capital else letters[run]}{after[closing]}"
        for word, opening, capital, run, closing in zip(words, openings, capitals, runs, closings, strict=True)
        if run
    }


@cache
def _plain(mode: int) -> re.Pattern[str]:
    """Matches any line, and fills its groups only for a plain word."""
    run = "[a-z]++" if mode & ueb.UNCONTRACTED else rf"[234]?+(?![12367.;]){ueb.UNACCENTED}++"
    return re.compile(rf"(?:({OPENING})(,?+,?+)({run})({CLOSING})|.*)\n")
