"""`reader read KIND`."""

import inspect
import math
import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from reader.cli import options
from reader.cli.outcome import reporting
from reader.errors import UsageError

if TYPE_CHECKING:
    from reader.api import Kind, Options
    from reader.sources.files import Input

USUAL_TIMEOUT = 60  # seconds; time to follow a dozen hints, and a script is not kept waiting for ever


class Kinds(TyperGroup):
    """The first word that is no option names the kind. If it does not, the kind is auto."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        parameters = [parameter for kind in self.commands.values() for parameter in kind.params]
        valued = {name for one in parameters if not getattr(one, "is_flag", True) for name in one.opts}
        place = 0
        while place < len(args) and args[place].startswith("-") and args[place] not in ("-", "--"):
            place += 2 if args[place] in valued else 1
        if place < len(args) and args[place] in self.commands:
            args = [args[place], *args[:place], *args[place + 1 :]]
        elif args and args[0] not in ctx.help_option_names:
            args = ["auto", *args]
        return super().parse_args(ctx, args)


app = typer.Typer(
    cls=Kinds,
    help="Read pictures, videos or the camera. Without a kind, it is auto.",
    subcommand_metavar="[KIND] PHOTO...",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Photos = Annotated[
    list[str] | None,
    typer.Argument(metavar="PHOTO...", help="Pictures, PDFs, videos or folders, or - for standard input."),
]
Camera = Annotated[bool, typer.Option("--camera", help="Read from the camera, with hints on how to aim it.")]
Continuous = Annotated[
    bool | None,
    typer.Option("--continuous/--once", help="Give each new steady reading, or only one. Default: each, in a video."),
]
Timeout = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help=f"End with the best so far. Default: {USUAL_TIMEOUT}, unless continuous."),
]
Clipboard = Annotated[bool, typer.Option("--clipboard", help="Read the copied picture or screen snip.")]
Watched = Annotated[str | None, typer.Option(metavar="FOLDER", help="Read each new photo that arrives in this folder.")]
Bar = Annotated[bool, typer.Option("--bar", envvar="READER_BAR", help="Show progress as a bar, not as sentences.")]
Annotate = Annotated[
    Path | None,
    typer.Option(
        metavar="PATH", help="Draw the reading on a copy of the picture or video: a new file, or a folder for several."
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

    photos: Photos = None
    camera: Camera = False
    device: options.Device = 0
    continuous: Continuous = None
    timeout: Timeout = None
    clipboard: Clipboard = False
    watch: Watched = None
    json: options.Json = False
    details: options.Details = False
    plain: options.Plain = False
    speak: options.Speak = False
    rate: options.Rate = None
    annotate: Annotate = None
    filenames: Filenames = None
    bar: Bar = False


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
def auto(common: Common, language: options.Language = "en") -> None:
    """Work out the kind, and read it."""
    run(common, "auto", {"language": language})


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
    with reporting(common.speak, common.rate) as outcome:
        check(common)
        coming, files, several = named_inputs(common)  # the first is decoded while the networks load
        from reader.api import picture_reader
        from reader.cli.batch import Batch
        from reader.cli.solve import open_solver
        from reader.cli.telling import Manner
        from reader.live.plan import Plan
        from reader.output.progress import progress

        read = picture_reader(kind, **chosen)
        language, brf = chosen.get("language", "en"), chosen.get("form") == "brf"
        details = False if common.plain or brf else True if common.details else None if sys.stdout.isatty() else False
        solver = open_solver(language, chosen.get("words"), outcome) if solve else None
        manner = Manner(common.json, details, common.filenames, language, several, brf, kind == "auto", solver)
        batch = Batch(read, manner, outcome, common.annotate)
        continuous = not common.camera if common.continuous is None else common.continuous
        timeout = common.timeout or (math.inf if continuous else USUAL_TIMEOUT)
        plan = Plan(kind, common.camera, continuous, timeout)
        if common.camera:
            batch.read_camera(common.device, plan)
            return
        if common.watch is not None:
            outcome.warn([f"Watching {common.watch} for new photos."])
        with progress(files, common.bar) as report:
            batch.read_all(coming, plan, report)


def check(common: Common) -> None:
    given = sum([bool(common.photos), common.camera, common.clipboard, common.watch is not None])
    if given != 1:
        raise UsageError(f"Give {'only ' * bool(given)}one of these: files, --camera, --clipboard or --watch.")
    if common.timeout is not None and not common.timeout > 0:
        raise UsageError("--timeout takes a number of seconds above 0.")
    if common.watch and common.annotate and os.path.realpath(common.watch) == os.path.realpath(common.annotate):
        raise UsageError("--annotate needs another folder than --watch, or each drawing would be read in turn.")


def named_inputs(common: Common) -> tuple[Iterable["Input"], int, bool]:
    """What is to be read, how many files that is if it is known, and whether there may be several."""
    from reader.sources.files import file_count, inputs, is_folder

    if common.watch is not None:
        from reader.sources.watch import Watch

        return Watch(common.watch).arrivals(common.timeout or math.inf), 0, True
    if common.clipboard:
        from reader.sources.clipboard import copied

        coming, files = copied()
        return coming, files, files > 1
    photos = common.photos or []
    return inputs(photos), file_count(photos), len(photos) > 1 or any(map(is_folder, photos))
