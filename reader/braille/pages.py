"""What lies between the writing: the gutter of an open book, and ruled lines."""

import re

import numpy as np

from reader.braille.arrange import Page, arrange
from reader.braille.cells import BLANK
from reader.vision.arrays import Flags, Floats

# Lengths are in cell heights.
GUTTER = 3.0
NARROWEST_COLUMN = 8.0  # narrower ones are a table's, or the page numbers of a list of contents
WIDEST_SHEET = 40.0  # 48 cells, where embossers stop at 42
SHORTEST_COLUMN = 3  # lines
BARS = "⠉⠒⠤"  # cells with one full row
RULE = 12  # bars; fewer part two sections, or leave a blank to be filled in
RUN = re.compile("=(?:[=-]|.(?===))*=")  # of a line's usual bar, with other bars and lone misread cells in it


def pages_in(page: Page) -> tuple[list[Page], bool]:
    """The two pages of an open book, or else the one. The flag says that two columns may have been read across."""
    spots = page.spots
    # Each page of a book lies at its own slope, and the gutter runs square to one between them.
    slopes = np.linspace(np.percentile(spots.angles, 10), np.percentile(spots.angles, 90), 5)
    places = [spots.centres @ (np.cos(slope), np.sin(slope)) / spots.sizes[:, 1].mean() for slope in slopes]
    book = np.ptp(places[2]) > WIDEST_SHEET and len(page.lines) >= SHORTEST_COLUMN
    for narrowest in (NARROWEST_COLUMN, 1.0)[: 2 if book else 1]:  # a chapter may end with a word or two
        width, middle, across = max(((*gutter(one, narrowest), one) for one in places), key=lambda found: found[0])
        halves = across < middle, across >= middle
        if width > GUTTER and book:
            return [arrange(spots[half]) for half in halves], False
        if width > GUTTER:
            return [page], min(
                sum(bool(half[line].any()) for line in page.layout.lines) for half in halves
            ) >= SHORTEST_COLUMN
    return [page], False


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


def on_rules(page: Page, points: Floats) -> Flags:
    """Which of the points lie on a line that is ruled across the page."""
    ruled = np.zeros(len(points), bool)
    for line, text in zip(page.layout.lines, page.lines, strict=True):
        cells = text.replace(BLANK, "")
        usual = max(BARS, key=cells.count)
        for run in RUN.finditer("".join("=" if cell == usual else "-" if cell in BARS else "x" for cell in cells)):
            if len(run[0]) >= RULE:
                x, y = page.spots.centres[line[slice(*run.span())]].T
                reach = 0.5 * page.spots.sizes[line, 1].mean()
                level = np.abs(points[:, 1] - np.interp(points[:, 0], x, y)) < 1.5 * reach
                ruled |= level & (points[:, 0] > x[0] - reach) & (points[:, 0] < x[-1] + reach)
    return ruled
