"""`reader solve`: a hand of tiles to a crossword."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from typer import Argument, Option

from reader.cli.options import Details, Json, Language, Plain, Rate, Speak, Words
from reader.cli.outcome import Exit, Outcome, reporting
from reader.errors import InputError, ReaderError, UsageError, unopened
from reader.output.terminal import escaped, show

if TYPE_CHECKING:
    from reader.solver import Solution, Solver

Form: TypeAlias = Literal["text", "table", "json", "none"]  # of a printed solution
Letters = Annotated[
    list[str] | None,
    Argument(metavar="LETTERS", help="The tiles, with ? for a blank. A lone - reads one hand from each line of input."),
]
Time = Annotated[
    float | None,
    Option("--time", envvar="READER_TIME", metavar="SECONDS", help="Give up on a hard hand after this long, or 5."),
]
Keep = Annotated[
    Path | None,
    Option(metavar="GRID_FILE", readable=False, help="Add the letters to this grid, moving as few tiles as possible."),
]


def solve(
    letters: Letters = None,
    language: Language = "en",
    words: Words = None,
    seconds: Time = None,
    keep: Keep = None,
    as_json: Json = False,
    details: Details = False,
    plain: Plain = False,
    speak: Speak = False,
    rate: Rate = None,
) -> None:
    """Lay a hand of letter tiles in one crossword, as in Bananagrams."""
    from reader.solver import USUAL_SECONDS, Table, parse_hand, read_table

    typed = " ".join(letters or ())
    with reporting(speak, rate) as outcome, failing_aloud(typed, outcome, as_json):
        seconds = USUAL_SECONDS if seconds is None else seconds
        if not seconds >= 0:  # written so as to refuse nan too
            raise UsageError("Wrong --time: give a number of seconds, 0 or more.")
        many = letters == ["-"]
        hands = input_lines() if many else [parse_hand(typed)]
        table = read_table(keep) if keep else Table()
        solver = open_solver(language, words, outcome)
        outcome.warn(table_warnings(solver, table.rows))
        form: Form = "json" if as_json else "table" if (details or sys.stdout.isatty()) and not plain else "text"
        for number, hand in enumerate(hands):
            if number and not sys.stdin.isatty():  # a second hand that nobody typed: there will be more
                solver.compile()
            if many and not as_json:
                show("\n" * bool(number) + f"Hand {escaped(hand)}:")
            with failing_aloud(hand, outcome, as_json):
                tell(solver.solve(hand, table.rows, seconds, table.blanks), outcome, form)


@contextmanager
def failing_aloud(letters: str, outcome: Outcome, as_json: bool) -> Iterator[None]:
    """Tell an error, in JSON too if that was asked for, and go on."""
    try:
        yield
    except ReaderError as error:
        outcome.fail(error, {"letters": letters} if as_json else None)


def open_solver(language: str, words: str | os.PathLike[str] | None, outcome: Outcome) -> "Solver":
    from reader.solver import Solver, word_list_for

    solver = Solver(
        word_list_for(language, words),
        announce_compiling=lambda: outcome.warn(["Compiling the fast search. This takes several seconds."]),
    )
    if (left_out := solver.index.left_out) > solver.index.words:
        outcome.warn([f"Left out: most lines of the word list, {left_out:,}, since they are not just one word."])
    return solver


def table_warnings(solver: "Solver", table: tuple[str, ...]) -> list[str]:
    from reader.solver import words_in

    strangers = dict.fromkeys(word.word for word in words_in(table) if word.word not in solver.index)
    return [f"Not in the word list, so not kept as it is: {', '.join(strangers)}."] if strangers else []


def tell(solution: "Solution", outcome: Outcome, form: Form) -> None:
    from reader.output import crossword

    advice = crossword.advice(solution)
    outcome.record(Exit.SURE if solution.solved else Exit.NOTHING_FOUND, advice)
    if form == "json":
        from reader.output.records import show_json

        show_json(crossword.crossword_record(solution))
    elif solution.rows and form != "none":
        show(crossword.crossword_text(solution))
        if form == "table":
            crossword.show_grid(solution)
    if outcome.speaking:
        outcome.say([*advice, crossword.for_speech(crossword.steps(solution))])


def input_lines() -> Iterator[str]:
    """The lines of standard input that are not empty, each as soon as it arrives."""
    from reader.solver.limits import MAX_LINE

    empty = True
    try:
        with open(0, encoding="utf-8-sig", closefd=False) as lines:
            while line := lines.readline(MAX_LINE + 1):
                if len(line) > MAX_LINE:
                    raise InputError(f"Too long: a line of input is over the limit of {MAX_LINE:,} characters.")
                if line.strip():
                    empty = False
                    yield line.strip()
    except UnicodeDecodeError as error:
        raise InputError("Cannot read standard input: it is not UTF-8 text.") from error
    except OSError as error:
        raise unopened("Standard input", error) from error
    if empty:
        raise UsageError("Empty hand: standard input holds no letters. Give one hand on each line.")
