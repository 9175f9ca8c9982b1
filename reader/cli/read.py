"""`reader read KIND`."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from reader.cli import options
from reader.cli.outcome import reporting
from reader.output.terminal import escaped

if TYPE_CHECKING:
    from reader.api import Kind, Options


class Kinds(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            ctx.fail(f"Name the kind first, as in: reader read braille {escaped(args[0])}")
        return super().resolve_command(ctx, args)


app = typer.Typer(cls=Kinds, help="Read pictures.", no_args_is_help=True, rich_markup_mode=None)

Photos = Annotated[
    list[str], typer.Argument(metavar="PHOTO...", help="Pictures, PDFs or folders, or - for standard input.")
]
Annotate = Annotated[
    Path | None,
    typer.Option(
        metavar="PATH", help="Draw the reading on a copy of the picture: a new file, or a folder for several."
    ),
]
Filenames = Annotated[
    bool | None,
    typer.Option(
        "--with-filename/--no-filename", help="Name the file before each result. Default: if there are several."
    ),
]


@dataclass(frozen=True)
class Common:
    """The arguments that every kind takes."""

    photos: Photos
    json: options.Json = False
    details: options.Details = False
    plain: options.Plain = False
    speak: options.Speak = False
    rate: options.Rate = None
    annotate: Annotate = None
    filenames: Filenames = None


def command(function: Callable[..., None]) -> Callable[..., None]:
    """Make a command that takes the function's own options, and the fields of the `Common` that it is given first."""

    @wraps(function)
    def with_common(**arguments: Any) -> None:
        function(Common(**{field.name: arguments.pop(field.name) for field in fields(Common)}), **arguments)

    photos, *common = inspect.signature(Common).parameters.values()
    own = list(inspect.signature(function).parameters.values())[1:]
    with_common.__signature__ = inspect.Signature([photos, *own, *common])  # type: ignore[attr-defined]
    with_common.__annotations__ = {parameter.name: parameter.annotation for parameter in (photos, *own, *common)}
    return app.command()(with_common)


@command
def braille(
    common: Common,
    language: options.Language = "en",
    grade: options.Grade = "auto",
    table: options.Table = None,
    side: Annotated[Literal["front", "back", "both"], typer.Option(help="The front faces the camera.")] = "front",
    form: Annotated[
        Literal["text", "unicode", "brf"], typer.Option("--as", help="Print text, or the cells in any language.")
    ] = "text",
) -> None:
    """Read a page of braille, whichever way up it lies."""
    run(common, "braille", {"language": language, "grade": grade, "table": table, "side": side, "form": form})


@command
def digits(
    common: Common, first: Annotated[bool, typer.Option("--first", help="Print only the main number.")] = False
) -> None:
    """Read the numbers on a display, meter, door or note, the main one first."""
    run(common, "digits", {"first": first})


@command
def tiles(
    common: Common,
    language: options.Language = "en",
    solve: Annotated[bool, typer.Option("--solve", help="Lay the letters in one crossword.")] = False,
    words: options.Words = None,
) -> None:
    """Read a hand of letter tiles or dice, loose or laid as a grid."""
    run(common, "tiles", {"language": language, "words": words}, solve)


@command
def font(
    common: Common,
    only: Annotated[
        str | None, typer.Option(metavar="digits|CHARACTERS", help="Settle look-alikes in favour of these characters.")
    ] = None,
    font: Annotated[
        str | None, typer.Option(envvar="READER_FONT", metavar="NAME|FILE", help="The font that the text is in.")
    ] = None,
) -> None:
    """Read printed text in any font, from a screen snip, scan or photo."""
    run(common, "font", {"only": only, "font": font})


def run(common: Common, kind: "Kind", chosen: "Options", solve: bool = False) -> None:
    from reader.sources.files import is_folder, pictures

    with reporting(common.speak, common.rate) as outcome:
        several = len(common.photos) > 1 or is_folder(common.photos[0])
        coming = pictures(common.photos)  # the first is decoded while the networks load
        from reader.api import picture_reader
        from reader.cli.batch import Manner, read_all
        from reader.cli.solve import open_solver

        read = picture_reader(kind, **chosen)
        language, brf = chosen.get("language", "en"), chosen.get("form") == "brf"
        details = common.details or (kind in ("digits", "tiles") and sys.stdout.isatty())
        solver = open_solver(language, chosen.get("words"), outcome) if solve else None
        manner = Manner(
            common.json,
            details and not common.plain and not brf,
            common.filenames,
            common.annotate,
            language,
            several,
            brf,
            solver,
        )
        read_all(coming, read, manner, outcome)
