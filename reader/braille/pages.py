"""What lies between the writing: the gutter of an open book, and the rows that mark a new print page."""

import re

import numpy as np

from reader.braille.arrange import Page
from reader.braille.cells import BLANK
from reader.vision.arrays import Flags, Floats
from reader.vision.spots import PRESENT, Spots

# Lengths are in cell heights.
GUTTER = 3.0
NARROWEST_COLUMN = 8.0  # narrower ones are a table's, or the page numbers of a list of contents
WIDEST_SHEET = 40.0  # 48 cells, where embossers stop at 42
FEWEST_CELLS = 60  # one long line has fewer
SHORTEST_COLUMN = 3  # lines
# Where a new page of the print begins, a row of hyphens runs from the margin to its number. Some may be misread.
PAGE_CHANGE = re.compile("(.{0,2}⠤[^⠼]*)⠼[^⠤]{1,5}")
FEWEST_HYPHENS, HYPHEN_SHARE = 10, 0.65


def book_pages(spots: Spots) -> list[Flags]:
    """Which cells lie on each page of an open book, or else on the one page."""
    firm = spots[spots.presence > PRESENT]
    if len(firm) > FEWEST_CELLS and np.ptp(firm.along_lines()) > WIDEST_SHEET * firm.sizes[:, 1].mean():
        # A chapter may end with a word or two.
        return halves(spots, firm, NARROWEST_COLUMN) or halves(spots, firm, 1.0) or [np.ones(len(spots), bool)]
    return [np.ones(len(spots), bool)]


def has_columns(page: Page) -> bool:
    """They may be a table's, which is to be read across, or run on from one to the other."""
    columns = halves(page.spots, page.spots, NARROWEST_COLUMN)
    lengths = [sum(bool(column[line].any()) for line in page.layout.lines) for column in columns]
    return min(lengths, default=0) >= SHORTEST_COLUMN


def halves(spots: Spots, firm: Spots, narrowest: float) -> list[Flags]:
    """The cells on each side of a gutter between the firm ones, if there is one."""
    # Each page of a book lies at its own slope, and the gutter runs square to one between them.
    slopes = np.linspace(np.percentile(firm.angles, 10), np.percentile(firm.angles, 90), 5)
    ways = np.stack([np.cos(slopes), np.sin(slopes)], 1) / firm.sizes[:, 1].mean()
    width, middle, way = max(((*gutter(firm.centres @ way, narrowest), way) for way in ways), key=lambda one: one[0])
    return [spots.centres @ way < middle, spots.centres @ way >= middle] if width > GUTTER else []


def gutter(across: Floats, narrowest: float) -> tuple[float, float]:
    """The width and the middle of the widest gap that has a column on each side."""
    ordered = np.sort(across)
    skipped = 1 + len(ordered) // 100  # a stray mark or a binding ring in the gutter must not close it
    left, right = ordered[:-skipped], ordered[skipped:]
    widths = (right - left) * (np.minimum(left - ordered[0], ordered[-1] - right) > narrowest)
    if not widths.any():
        return 0.0, 0.0
    best = widths.argmax()
    emptiest = best + np.diff(ordered[best : best + skipped + 1]).argmax()
    return float(widths[best]), float(ordered[emptiest : emptiest + 2].mean())


def on_page_changes(page: Page, points: Floats) -> Flags:
    """Which of the points lie on such a row of hyphens."""
    ruled = np.zeros(len(points), bool)
    for line, text in zip(page.layout.lines, page.lines, strict=True):
        run = PAGE_CHANGE.fullmatch(text.replace(BLANK, ""))
        if run and run[1].count("⠤") >= max(FEWEST_HYPHENS, HYPHEN_SHARE * len(run[1])):
            x, y = page.spots.centres[line[slice(*run.span(1))]].T
            reach = 0.5 * page.spots.sizes[line, 1].mean()
            level = np.abs(points[:, 1] - np.interp(points[:, 0], x, y)) < 1.5 * reach
            ruled |= level & (points[:, 0] > x[0] - reach) & (points[:, 0] < x[-1] + reach)
    return ruled
