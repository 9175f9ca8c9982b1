"""Reading order: columns one after another, paragraphs, and the rows and cells of tables."""

from bisect import bisect
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import TypeAlias

# Lengths are in heights of a capital.
SAME_ROW = 0.6  # between the middles of cells
GUTTER = 1.4  # between columns
PROSE = 13  # the usual length of a line in a column of text; a table's cells are shorter
FEWEST_LINES = 3  # in a column of text
PARAGRAPH, LOOSE = 1.35, 3.4  # a step between rows: in usual steps, and in heights
OTHER_SIZE = 1.3  # times; a heading is a paragraph of its own


@dataclass(frozen=True)
class Cell:
    """A run of text, on a page that has been turned level."""

    index: int
    left: float
    right: float
    middle: float
    cap: float
    words: int
    runs_on: bool  # it begins with a small letter


Row: TypeAlias = list[Cell | None]  # None is an empty cell of a table
Paragraph: TypeAlias = list[Row]


def paragraphs_of(cells: list[Cell]) -> list[Paragraph]:
    return [paragraph for block in blocks(cells) for paragraph in paragraphs_in(rows_of(block))] if cells else []


def blocks(cells: list[Cell]) -> list[list[Cell]]:
    """Parts that are each read from top to bottom. A stretch of rows with text on both sides of a gutter is split."""
    rows = rows_of(cells)
    done: list[list[Cell]] = [[]]
    start = 0
    refused: dict[int, int] = {}
    while start < len(rows):
        end, gutter = longest_gutter(rows, start, refused)
        if gutter is None:
            done[-1] += rows[start]
            start += 1
            continue
        stretch = [cell for row in rows[start:end] for cell in row]
        done += [
            *blocks([c for c in stretch if c.left < gutter]),
            *blocks([c for c in stretch if c.left >= gutter]),
            [],
        ]
        start = end
    return [block for block in done if block]


def longest_gutter(rows: list[list[Cell]], start: int, refused: dict[int, int]) -> tuple[int, float | None]:
    """The row before which a gutter from `start` between columns of text ends, and its place.

    `refused` keeps, for each place that was no gutter, the row from which it is worth another try.
    """
    best: tuple[int, float | None] = start, None
    for beside in rows[start : start + 3]:  # the columns' lines need not be level with each other
        cap = beside[0].cap
        for place in [cell.right + 0.1 * cap for cell in beside] + [cell.left - 0.5 * cap for cell in beside]:
            if refused.get(key := round(place / cap), 0) > start:
                continue
            end = next(
                (i for i in range(start, len(rows)) if any(c.left < place < c.right for c in rows[i])), len(rows)
            )
            stretch = [cell for row in rows[start:end] for cell in row]
            left, right = [c for c in stretch if c.left < place], [c for c in stretch if c.left >= place]
            if min(len(left), len(right)) >= FEWEST_LINES and is_gutter(left, right):
                best = (end, place) if end > best[0] else best
            else:
                refused[key] = start + (end - start) // 4
    return best


def is_gutter(left: list[Cell], right: list[Cell]) -> bool:
    cap = median(cell.cap for cell in left + right)
    if min(cell.left for cell in right) - max(cell.right for cell in left) < GUTTER * cap:
        return False
    if min(left[-1].middle, right[-1].middle) < max(left[0].middle, right[0].middle):  # one above the other
        return False
    levels = sorted(cell.middle for cell in right)
    paired = sum(bisect(levels, one.middle + 0.3 * cap) > bisect(levels, one.middle - 0.3 * cap) for one in left)
    return (is_prose(left) and is_prose(right)) or paired < 0.4 * min(len(left), len(right))


def is_prose(cells: list[Cell]) -> bool:
    """Long lines of several words, most of which are as long as each other, and some of which go on a sentence."""
    if sum(cell.runs_on for cell in cells) < 0.25 * len(cells):
        return False
    lengths = sorted((cell.right - cell.left) / cell.cap for cell in cells)
    return median(lengths) > max(PROSE, 0.78 * lengths[len(lengths) * 9 // 10]) and median(c.words for c in cells) >= 3


def rows_of(cells: list[Cell]) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    for cell in sorted(cells, key=lambda cell: cell.middle):
        if rows and cell.middle - rows[-1][0].middle < SAME_ROW * max(cell.cap, rows[-1][0].cap):
            rows[-1].append(cell)
        else:
            rows.append([cell])
    return [sorted(row, key=lambda cell: cell.left) for row in rows]


def paragraphs_in(rows: list[list[Cell]]) -> list[Paragraph]:
    steps = [(below[0].middle - above[0].middle) / max(above[0].cap, below[0].cap) for above, below in pairwise(rows)]
    usual = sorted(steps)[len(steps) // 4] if steps else 0
    groups = [[rows[0]]]
    for step, (above, below) in zip(steps, pairwise(rows), strict=True):
        tabular = len(above) > 1 and len(below) > 1
        resized = not 1 / OTHER_SIZE < above[0].cap / below[0].cap < OTHER_SIZE and not tabular
        if (
            step
            > (2 * LOOSE if tabular else min(PARAGRAPH * usual, max(LOOSE, usual * 1.1) if len(rows) > 2 else LOOSE))
            or resized
        ):
            groups.append([])
        groups[-1].append(below)
    return [in_columns(group) for group in groups]


def in_columns(rows: list[list[Cell]]) -> Paragraph:
    """Each cell under the one of the fullest row that it overlaps most, so that an empty cell keeps its tab."""
    fullest = max(rows, key=len)
    if sum(len(row) > 1 for row in rows) < 2:
        return [list(row) for row in rows]
    table: Paragraph = []
    for row in rows:
        placed: Row = []
        for number, cell in enumerate(row):
            shared = [min(cell.right, other.right) - max(cell.left, other.left) for other in fullest]
            first = next((column for column, overlap in enumerate(shared) if overlap > 0), shared.index(max(shared)))
            placed += [None] * (min(first, len(fullest) - len(row) + number) - len(placed)) + [cell]
        table.append(placed)
    return table
