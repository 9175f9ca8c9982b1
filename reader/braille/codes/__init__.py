"""From cells to print. English and Russian are built in, and liblouis serves the rest.

A code's tables are imported when it is first used.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from reader.braille.codes.translation import Translation
from reader.errors import UsageError
from reader.languages import without_region

__all__ = ["Code", "Translation", "check", "settle", "translate", "translate_pages"]


class Code(NamedTuple):
    language: str = "en"
    grade: Literal["auto", "1", "2"] = "auto"
    table: str | None = None


def check(code: Code) -> None:
    """Raise MissingError or UsageError if the code cannot be served."""
    _reader(code)


def translate(lines: Sequence[str], code: Code) -> Translation:
    """One line of print for each line of cells. A word that is divided between two lines is whole on one of them."""
    return translate_pages([lines], code)[0]


def translate_pages(pages: Sequence[Sequence[str]], code: Code) -> list[Translation]:
    """As `translate`, for the pages of one text: a page that does not show its grade takes that of the others."""
    return _reader(code)(pages)


def settle(lines: Sequence[str], rivals: Mapping[tuple[int, int], str], code: Code) -> list[str]:
    """The lines, with a rival cell wherever that turns something that is no word into a word.

    `rivals` holds the other cells that a line and column may be, the likeliest first.
    """
    if not rivals or code.table is not None or without_region(code.language) != "en":
        return list(lines)
    from reader.braille.codes import settling

    return settling.settle(lines, rivals, code.grade)


def _reader(code: Code) -> Callable[[Sequence[Sequence[str]]], list[Translation]]:
    language = without_region(code.language)
    if code.table is None and language == "en":
        from reader.braille.codes import english

        return partial(english.read, grade=code.grade)
    from reader.braille.codes.language import read

    if code.table is None and language == "ru":
        if code.grade == "2":
            raise UsageError("Russian is built in without contractions: use --grade 1, or name a table with --table.")
        from reader.braille.codes import russian

        return partial(read, reader=russian.read, language="ru")
    from reader.braille.codes import liblouis

    names = liblouis.tables(language, code.grade, code.table)
    return partial(read, reader=partial(liblouis.read, names=names), language=None if code.table else language)
