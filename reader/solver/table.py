"""Reading the grid that lies on the table: our own output, or rows as people type them."""

import json
import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from reader.errors import InputError
from reader.solver.files import decoded, read_bytes
from reader.solver.grid import EMPTY, Tile, tiles_in
from reader.solver.limits import MAX_GRID_BYTES, MAX_TILES
from reader.solver.tiles import BLANK_TILE, as_tiles, described

STEP = re.compile(r"\d+\. \w.*\.")  # an instruction that we printed above the rows
HAND = re.compile(r"Hand .+:")  # the heading that we printed for a hand from standard input
READING = re.compile(
    r"(\d+ tiles?|Blank or face down|Across|Down|Not in the word list|Loose): .+"
)  # around a photo's rows
BLANK_NOTE = re.compile(r"Blank: (\w) in row (\d{1,4}), column (\d{1,4})\.")
TABLE_HEADING = re.compile(r"(Row( +\d+)+|Letter +Confidence +Place) *")  # where we began to print the tiles again
GAPS = str.maketrans(dict.fromkeys(" \xa0_-", EMPTY) | {"…": 3 * EMPTY})  # editors make an ellipsis of three dots


class Table(NamedTuple):
    rows: tuple[str, ...] = ()
    blanks: tuple[Tile, ...] = ()  # the tiles in the rows that are blanks


def read_table(path: Path | str) -> Table:
    name = f"the grid {path}"
    text = decoded(read_bytes(path, "grid", MAX_GRID_BYTES), name)
    return _with_blanks(parse_grid(text, name), _blanks(text, name), name)


def checked_table(rows: Sequence[str], blanks: Sequence[Tile]) -> Table:
    """Rows from a program, held to the same rules as those from a file."""
    text = rows if isinstance(rows, str) else "\n".join(rows)
    return _with_blanks(parse_grid(text, "the table") if rows else (), blanks, "the table")


def _with_blanks(rows: tuple[str, ...], blanks: Sequence[Tile], name: str) -> Table:
    if blanks and not set(blanks).issubset(tiles_in(rows)):
        raise InputError(f"Misplaced blank: {name} has no such letter on that square. Correct its place.")
    return Table(rows, tuple(sorted(set(blanks))))


def _blanks(text: str, name: str) -> list[Tile]:
    if not _is_json(text):
        notes = BLANK_NOTE.findall(text)
        return [Tile(as_tiles(letter), int(row) - 1, int(column) - 1) for letter, row, column in notes]
    try:
        blanks = _record(text, name).get("blanks", ())
        return [Tile(as_tiles(str(blank["letter"])), int(blank["row"]), int(blank["column"])) for blank in blanks]
    except (TypeError, KeyError, ValueError, OverflowError) as error:
        raise InputError(f'Cannot read {name}: each of its "blanks" needs a letter, a row and a column.') from error


def parse_grid(text: str, name: str = "the grid") -> tuple[str, ...]:
    """Equally long rows of capitals and dots, with no empty margin."""
    lines = _record(text, name)["rows"] if _is_json(text) else text.splitlines()
    lines = list(takewhile(lambda line: not TABLE_HEADING.fullmatch(line), lines))
    if sum(bool(HAND.fullmatch(line.strip())) for line in lines) > 1:
        raise InputError(f"Not one grid: {name} holds several hands. Save one result in it.")
    numbered = {
        number: as_tiles(line.rstrip())
        for number, line in enumerate(lines, 1)
        if line.strip() and not any(ours.fullmatch(line.strip()) for ours in (STEP, HAND, READING, BLANK_NOTE))
    }
    rows = dict(zip(numbered, _squares(list(numbered.values())), strict=True))
    for number, row in rows.items():
        if stray := next((square for square in row if square != EMPTY and not square.isalpha()), None):
            advice = "Write the letter that the blank stands for" if stray == BLANK_TILE else "Use letters and dots"
            raise InputError(f"Not a letter: line {number} of {name} holds {described(stray)}. {advice}.")
    filled = [number for number, row in rows.items() if row.strip(EMPTY)]
    if not filled:
        raise InputError(f"No tiles in {name}. Write a line for each row, with a dot for each empty square.")
    if gap := next((number for number in range(filled[0], filled[-1]) if number not in rows), None):
        raise InputError(f"Not one grid: line {gap} of {name} splits it. Keep only the rows, with no title or gap.")
    kept = [rows[number].rstrip(EMPTY) for number in range(filled[0], filled[-1] + 1)]
    margin = min(len(row) - len(row.lstrip(EMPTY)) for row in kept if row)
    width = max(map(len, kept))
    if max(len(kept), width - margin) > MAX_TILES:
        raise InputError(f"Too large: {name} is over the limit of {MAX_TILES:,} rows or columns.")
    return tuple(row[margin:].ljust(width - margin, EMPTY) for row in kept)


def _squares(lines: list[str]) -> list[str]:
    """One character for each square, whether the squares were run together, spaced out, or saved by a spreadsheet."""
    cells = [[cell.strip() for cell in re.split("[,;\t]", line)] for line in lines]
    if any(len(row) > 1 for row in cells) and all(len(cell) <= 1 for row in cells for cell in row):
        lines = ["".join(cell or EMPTY for cell in row) for row in cells]
    else:
        indent = min((len(line) - len(line.lstrip()) for line in lines), default=0)
        lines = [line[indent:] for line in lines]
        if not any(line[1::2].strip() for line in lines):
            lines = [line[::2] for line in lines]
    return [line.translate(GAPS) for line in lines]


def _is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def _record(text: str, name: str) -> Any:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"Cannot read {name}: it is not one whole JSON object. Save one result in it.") from error
    rows = record.get("rows")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise InputError(f'No tiles in {name}: its JSON needs "rows", a list of strings.')
    return record
