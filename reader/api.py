"""Reading from Python."""

import os
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, get_args, get_origin, get_type_hints

from reader.errors import UsageError
from reader.reading import Reading
from reader.sources.files import pages_of
from reader.sources.picture import Picture

Source: TypeAlias = str | os.PathLike[str] | bytes | bytearray
Kind: TypeAlias = Literal["auto", "braille", "digits", "tiles", "font"]


class Options(TypedDict, total=False):
    """As on the command line, where `form` is `--as`."""

    language: str
    grade: Literal["auto", "1", "2"]
    table: str | None
    side: Literal["front", "back", "both"]
    form: Literal["text", "unicode", "brf"]
    first: bool
    words: str | os.PathLike[str] | None
    only: str | None
    font: str | os.PathLike[str] | None


OPTIONS_OF = {
    "auto": ("language",),
    "braille": ("language", "grade", "table", "side", "form"),
    "digits": ("first",),
    "tiles": ("language", "words"),
    "font": ("only", "font"),
}


def read(source: Source, kind: Kind = "auto", **options: Unpack[Options]) -> Reading:
    """Read one picture, given as a path or as a file's bytes."""
    read_picture = picture_reader(kind, **options)
    picture = next(pictures_in(source))
    if picture.pages > 1:
        raise UsageError(f"{picture.source} has {picture.pages} pages: use read_pages.")
    return read_picture(picture)


def read_pages(source: Source, kind: Kind = "auto", **options: Unpack[Options]) -> Iterator[Reading]:
    """Read each page of a PDF or TIFF in turn."""
    return map(picture_reader(kind, **options), pictures_in(source))


def pictures_in(source: Source) -> Iterator[Picture]:
    if isinstance(source, str | os.PathLike):
        return pages_of(os.fspath(source))
    if isinstance(source, bytes | bytearray):
        return pages_of("-", bytes(source))
    raise UsageError(f"Give a path or a file's bytes, not a {type(source).__name__}.")


def picture_reader(kind: Kind, **options: Unpack[Options]) -> Callable[[Picture], Reading]:
    """Check the options, and give the function that reads a picture with them."""
    choices: dict[str, Any] = {"kind": Kind} | get_type_hints(Options)
    for name, value in {"kind": kind, **options}.items():
        if name != "kind" and name not in OPTIONS_OF[kind]:
            raise UsageError(f"There is no option {name} for {kind}.")
        allowed = get_args(choices[name]) or (choices[name],)
        if get_origin(choices[name]) is Literal:
            if value not in allowed:
                raise UsageError(f"The {name} must be one of: {', '.join(map(repr, allowed))}.")
        elif not isinstance(value, tuple(get_origin(one) or one for one in allowed)):
            raise UsageError(f"The {name} must be {'True or False' if bool in allowed else 'a string'}.")
    return import_module(f"reader.{kind}.reader").reader(**options)
