"""Telling each result as soon as it is ready."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from reader.cli import solve
from reader.cli.outcome import Exit, Outcome, not_sure
from reader.output.records import reading_record, show_json
from reader.output.spoken import spoken
from reader.output.terminal import escaped, show
from reader.reading import Hand, Reading
from reader.sources.picture import Picture

if TYPE_CHECKING:
    from reader.solver import Solution, Solver

TABLED = ("digits", "tiles")


@dataclass(frozen=True)
class Manner:
    """How the user wants results told."""

    json: bool
    details: bool | None  # None: for the kinds that have a table on a terminal
    filenames: bool | None  # None: when there are several results
    language: str
    several: bool  # more than one file was named, or a folder
    brf: bool = False
    name_kind: bool = False  # the user did not
    solver: "Solver | None" = None  # for hands of tiles


def tell(
    reading: Reading, picture: Picture, first: bool, manner: Manner, outcome: Outcome, time: float | None = None
) -> None:
    """Doubts on stderr, the result on stdout, and then both aloud. `time` is in seconds, within a video."""
    name = picture.source + (f", page {picture.page}" if picture.pages > 1 else "")
    several = manner.several or picture.pages > 1
    named = several if manner.filenames is None else manner.filenames
    sentences = not_sure(reading.doubts) if reading.lines else list(reading.doubts)
    if manner.name_kind and reading.lines:
        sentences.insert(0, f"Kind: {reading.kind}.")
    details = reading.kind in TABLED if manner.details is None else manner.details
    code = Exit.SURE if reading.sure else Exit.NOT_SURE if reading.lines else Exit.NOTHING_FOUND

    if named and not (manner.json or manner.brf):
        show(f"{escaped(name)}:" if first else f"\n{escaped(name)}:")
    outcome.record(code, [f"{sentence} ({name})" if several else sentence for sentence in sentences])
    solution = solved(reading, manner.solver) if manner.solver and isinstance(reading, Hand) and reading.lines else None
    if manner.json:
        record = reading_record(reading) | ({} if time is None else {"time": round(time, 2)})
        if solution:
            from reader.output.crossword import crossword_record

            record["solution"] = crossword_record(solution)
        show_json(record)
    else:
        if manner.brf and not first:
            show("\f", end="")
        if time is not None and not (first or named or manner.brf) and reading.kind != "digits":
            show("")
        if reading.lines:
            show(reading.text)
        if reading.lines and details:
            from reader.output.tables import show_details

            show_details(reading)
    if outcome.speaking:
        voice = "en" if reading.kind == "digits" else manner.language  # points and units are said in our own words
        outcome.say([f"{name}.", *sentences] if named else sentences, spoken(reading), voice)
    if solution:
        solve.tell(solution, outcome, "none" if manner.json else "table" if details else "text")


def solved(hand: Hand, solver: "Solver") -> "Solution":
    """A crossword that is already on the table is built on. Tiles that only lie in rows are laid anew."""
    words = len(hand.across + hand.down)
    if hand.unknown_words is not None and len(hand.unknown_words) < words / 2 and "?" not in "".join(hand.rows):
        return solver.solve(hand.loose, hand.rows)
    return solver.solve(hand.letters)
