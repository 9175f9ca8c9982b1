"""Files of braille: Unicode cells, or BRF in either letter case."""

import codecs
import re
import sys
from itertools import filterfalse
from pathlib import Path

from reader.braille.cells import BLANK, BRF, CELLS
from reader.errors import InputError, unopened

MOST_MEGABYTES = 10  # some 10,000 pages of BRF, or 3,000 of Unicode braille
MOST_BYTES = MOST_MEGABYTES * 1_000_000

# Lower-case BRF also has ` { | } ~ in the place of @ [ \ ] ^.
SMALL_BRF = "".join(chr(ord(sign) + 32) if "@" <= sign <= "^" else sign for sign in BRF)
FROM_BRF = bytes(range(128)).decode().translate(str.maketrans(BRF + SMALL_BRF, CELLS * 2))  # by character code
SPACES = "[\t\u00a0\u2000-\u200a\u202f\u3000]"
INVISIBLE = "[\u200b\ufeff]|\x1a(?=\\s*\\Z)"  # zero-width spaces, and the end-of-file mark of DOS
A_CELL = "[\u2800-\u28ff]"
NOT_UNICODE_BRAILLE = "[^\u2800-\u283f \n\f]"
NOT_BRF = "[^ -~\n\f]"
MAY_BE_PRINT = "The file mixes capital and small letters, as print does and BRF does not. Check that it is braille."
PUNCTUATED_AS_PRINT = "The file has numbers or punctuation as print writes them, not as BRF. Check that it is braille."
FOR_PICTURES = "or use reader read braille for a photo or PDF"

JUDGED = 10_000  # characters: enough to tell print from BRF, and quick on a book
# In BRF a number is #AB, a digit is punctuation or a contraction, and no word ends in a comma or a point.
AS_PRINT = (
    r"""[("]?(?:[a-z'-]+(?=[.,;:!?)"])|\$?\.?\d+(?:[-.,:/]\d+)*(?:%|[a-z]{1,3})?|[\w.]+@\w+\.[\w.]+)"""
    r"""[.,;:!?)"]*"""
)
ONLY_AS_PRINT = r"(?!96|(\d)\1+$)\$?\d[\d.,:/]*\d[.,]?|.*[.,]"
IN_BOTH = r"""[("]?[a-z'-]+"""


def name_of(source: str) -> str:
    return "Standard input" if source == "-" else source


def read_cells(source: str) -> tuple[str, list[str]]:
    """The cells of a file, or of standard input for "-", with its line feeds and form feeds; and doubts about it."""
    name = name_of(source)
    if source == "-" and sys.stdin is None:
        raise InputError(f"{name} is closed.")
    try:
        with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise unopened(name, error) from error
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is over the limit of {MOST_MEGABYTES} MB: split it into volumes.")
    try:
        text = content.removeprefix(codecs.BOM_UTF8).decode()
    except UnicodeDecodeError as error:
        raise InputError(
            f"{name} is not UTF-8 text: save it as UTF-8, in Unicode braille or BRF, {FOR_PICTURES}."
        ) from error
    if text.startswith("%PDF-"):  # some are all ASCII, and would pass for BRF
        raise InputError(f"{name} is not a text of cells. Give a braille file, {FOR_PICTURES}.")
    if not text:
        raise InputError(f"{name} is empty.")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    unicode = not text.isascii() and re.search(A_CELL, text)
    other = NOT_UNICODE_BRAILLE if unicode else NOT_BRF
    if stray := re.search(other, text):
        text = re.sub(SPACES, " ", re.sub(INVISIBLE, "", text))
        stray = re.search(other, text)
    if stray:
        line = text.count("\n", 0, stray.start()) + 1
        kind = "six-dot Unicode braille" if unicode else "BRF or Unicode braille"
        advice = "" if unicode else f" Give a braille file, {FOR_PICTURES}."
        raise InputError(f"{name} is not {kind}: line {line} has the character {stray[0]!r}.{advice}")
    if unicode:
        return text.replace(" ", BLANK), []
    return codecs.charmap_decode(text.encode(), "strict", FROM_BRF)[0], _signs_of_print(text)


def _signs_of_print(text: str) -> list[str]:
    """Any ASCII text is also valid BRF, so print has to be told by its look."""
    if text not in (text.upper(), text.lower()) and re.search("[A-Z][a-z]", text):
        return [MAY_BE_PRINT]
    lead = 0
    as_print, in_both = re.compile(AS_PRINT), re.compile(IN_BOTH)
    for word in filterfalse(str.isalpha, text[:JUDGED].lower().split()):
        if as_print.fullmatch(word):
            lead += 2 if re.fullmatch(ONLY_AS_PRINT, word) else 1
        elif not in_both.fullmatch(word):
            lead -= 1
    return [PUNCTUATED_AS_PRINT] if lead > 0 else []
