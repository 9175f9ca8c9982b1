"""Reading every input in turn, and telling each result as soon as it is ready."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from reader.cli import solve
from reader.cli.outcome import Exit, Outcome, not_sure
from reader.errors import InputError, OutputError
from reader.output.records import reading_record, show_json
from reader.output.spoken import spoken
from reader.output.terminal import escaped, show
from reader.reading import Hand, Reading
from reader.sources.files import Unreadable
from reader.sources.picture import Picture

if TYPE_CHECKING:
    from reader.solver import Solution, Solver


@dataclass(frozen=True)
class Manner:
    """How the user wants results told."""

    json: bool
    details: bool
    filenames: bool | None  # None: when there are several results
    annotate: Path | None
    language: str
    several: bool  # more than one file was named, or a folder
    brf: bool = False
    solver: "Solver | None" = None  # for hands of tiles


def read_all(
    pictures: Iterable[Picture | Unreadable], read: Callable[[Picture], Reading], manner: Manner, outcome: Outcome
) -> None:
    annotator = None
    if manner.annotate:
        from reader.output.annotate import Annotator

        annotator = Annotator(manner.annotate, manner.several)
    told = 0
    for picture in pictures:
        try:
            if isinstance(picture, Unreadable):
                raise picture.error
            reading = read(picture)
        except InputError as error:
            outcome.fail(error, {"source": picture.source} if manner.json else None)
            continue
        tell(reading, picture, told == 0, manner, outcome)
        told += 1
        try:
            if annotator:
                annotator.write(picture, reading)
        except (InputError, OutputError) as error:
            outcome.fail(error)


def tell(reading: Reading, picture: Picture, first: bool, manner: Manner, outcome: Outcome) -> None:
    """Doubts on stderr, the result on stdout, and then both aloud."""
    name = picture.source + (f", page {picture.page}" if picture.pages > 1 else "")
    several = manner.several or picture.pages > 1
    named = several if manner.filenames is None else manner.filenames
    sentences = not_sure(reading.doubts) if reading.lines else list(reading.doubts)
    code = Exit.SURE if reading.sure else Exit.NOT_SURE if reading.lines else Exit.NOTHING_FOUND

    if named and not (manner.json or manner.brf):
        show(f"{escaped(name)}:" if first else f"\n{escaped(name)}:")
    outcome.record(code, [f"{sentence} ({name})" if several else sentence for sentence in sentences])
    solution = solved(reading, manner.solver) if manner.solver and isinstance(reading, Hand) and reading.lines else None
    if manner.json:
        record = reading_record(reading)
        if solution:
            from reader.output.crossword import crossword_record

            record["solution"] = crossword_record(solution)
        show_json(record)
    else:
        if manner.brf and not first:
            show("\f", end="")
        if reading.lines:
            show(reading.text)
        if reading.lines and manner.details:
            from reader.output.tables import show_details

            show_details(reading)
    outcome.say([f"{name}.", *sentences] if named else sentences, spoken(reading), manner.language)
    if solution:
        solve.tell(solution, outcome, "none" if manner.json else "table" if manner.details else "text")


def solved(hand: Hand, solver: "Solver") -> "Solution":
    """A crossword that is already on the table is built on. Tiles that only lie in rows are laid anew."""
    words = len(hand.across + hand.down)
    if hand.unknown_words is not None and len(hand.unknown_words) < words / 2 and "?" not in "".join(hand.rows):
        return solver.solve(hand.loose, hand.rows)
    return solver.solve(hand.letters)
