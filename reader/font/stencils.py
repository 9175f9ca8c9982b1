"""Laying a known font's glyphs over a line of ink: how well a text fits, and which text fits best."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from reader.font.typesetting import Setting, Type
from reader.vision.arrays import Floats

PHASES = 4  # places within a pixel at which a glyph is tried
SLIDE = 2  # phases
LIGATURES = ("ff", "fi", "fl", "ffi", "ffl", "ft", "ti", "tt", "tti", "fj")
KERNING = np.array([0, 0.03, 0.07, 0.13])  # ems by which the next glyph may come closer
USUAL_INK = 15.0  # squared pixels in a glyph at 12 pixels to the em, for which the costs are given
GLYPH_COST, RARE_COST, KERNING_COST = 0.15, 0.5, 6.0  # the last is for each em


@dataclass(frozen=True)
class Glyph:
    text: str
    start: float  # of its advance, in pixels
    end: float


class Stencils:
    def __init__(self, kind: Type) -> None:
        self.kind = kind
        self.space = kind.compose(" ").advance / kind.phases  # pixels

    def fine(self, line: Setting) -> Floats:
        """Its ink from 0 to 1, with PHASES columns to a pixel."""
        return line.cover.repeat(PHASES // self.kind.phases, 1) * np.float32(1 / 255)

    def misfit(self, ink: Floats, text: str, baselines: range) -> tuple[float, int]:
        """The squared difference that is left where the text fits the ink best, and the row of its baseline there."""
        line = self.kind.compose(text)
        cover, margin = self.fine(line), round(self.kind.size)
        room = cv2.copyMakeBorder(ink, 2 * margin, 2 * margin, margin, margin, cv2.BORDER_CONSTANT)
        top = max(0, 2 * margin + baselines.start - line.baseline)
        rows = room[top : top + len(cover) + len(baselines) - 1].repeat(PHASES, 1)
        if rows.shape[1] < cover.shape[1] or len(rows) < len(cover):
            return np.inf, baselines.start
        overlap = cv2.matchTemplate(rows, cover, cv2.TM_CCORR) / PHASES
        left = own_ink(cover)[np.arange(overlap.shape[1]) % PHASES] - 2 * overlap
        row, column = divmod(int(left.argmin()), left.shape[1])
        # Programs round each glyph's place in their own way, so each stretch of the text may slide a little.
        drawn = np.zeros((len(room), PHASES * room.shape[1] + 2 * SLIDE), np.float32)
        drawn[top + row :, column + SLIDE :][: len(cover), : cover.shape[1]] = cover
        pixels = cv2.blur(drawn, (PHASES, 1), anchor=(0, 0))
        slid = np.stack([pixels[:, slide::PHASES][:, : room.shape[1]] for slide in range(2 * SLIDE + 1)])
        stretches = np.add.reduceat(((slid - room) ** 2).sum(1), np.arange(0, room.shape[1], 1 + margin // 3), axis=1)
        return float(stretches.min(0).sum()), baselines[row]

    @cached_property
    def _table(self) -> tuple[list[str], Floats, Floats, int, int]:
        """Every glyph's text, advance and picture, and the pen's column and row in those pictures."""
        characters = self.kind.font.characters.replace(" ", "")
        texts = [*characters, *(pair for pair in LIGATURES if set(pair) <= set(characters))]
        lines = [self.kind.compose(text) for text in texts]
        zoom = PHASES // self.kind.phases
        covers = [self.fine(line) for line in lines]
        column, row = max(-line.left * zoom for line in lines), max(line.baseline for line in lines)
        width = column + max(line.left * zoom + cover.shape[1] for line, cover in zip(lines, covers, strict=True))
        pictures = np.zeros(
            (len(lines), row + max(len(line.cover) - line.baseline for line in lines), width), np.float32
        )
        for picture, line, cover in zip(pictures, lines, covers, strict=True):
            picture[row - line.baseline :, column + line.left * zoom :][: len(cover), : cover.shape[1]] = cover
        return texts, np.array([line.advance * zoom for line in lines]), pictures, column, row

    @cached_property
    def _prices(self) -> Floats:
        """For each phase and glyph, what it costs to lay it where there is no ink."""
        texts, _, pictures, _, _ = self._table
        costs = np.array([GLYPH_COST if text.isascii() or text in "€£" else RARE_COST for text in texts])
        inks = np.stack([own_ink(picture) for picture in pictures], 1)
        return inks + costs * np.median(inks) / USUAL_INK

    def decode(self, ink: Floats, baseline: int) -> list[Glyph]:
        """The row of glyphs that leaves least ink unexplained, by dynamic programming over the pen's place."""
        texts, advances, pictures, column, row = self._table
        _, rows, width = pictures.shape
        room = np.pad(ink, ((rows, rows), (0, 0)))[rows + baseline - row :][:rows].repeat(PHASES, 1)
        windows = sliding_window_view(np.pad(room, ((0, 0), (column, width))), (rows, width))[0]
        overlap = windows.reshape(len(windows), -1) @ pictures.reshape(len(pictures), -1).T / PHASES
        gains = 2 * overlap - self._prices[(np.arange(len(windows)) - column) % PHASES]
        steps = (advances[:, None] - KERNING * self.kind.size * PHASES).round().clip(PHASES).astype(int).ravel()
        glyphs, costs = (
            np.arange(len(texts)).repeat(len(KERNING)),
            np.tile(KERNING * KERNING_COST * self.kind.size / 12, len(texts)),
        )
        best, last = np.zeros(len(gains)), np.full(len(gains), -1)
        for first in range(1, len(gains), steps.min()):
            pens = np.arange(first, min(first + steps.min(), len(gains)))
            starts = pens[:, None] - steps
            totals = np.where(starts >= 0, best[starts] + gains[starts, glyphs] - costs, -np.inf)
            scores = np.maximum.accumulate(np.concatenate([best[first - 1 : first], totals.max(1)]))
            best[pens], last[pens] = scores[1:], np.where(scores[1:] > scores[:-1], totals.argmax(1), -1)
        found, pen = [], len(gains) - 1
        while pen > 0:
            if last[pen] >= 0:
                glyph, pen = glyphs[last[pen]], pen - steps[last[pen]]
                found.append(Glyph(texts[glyph], int(pen) / PHASES, float(pen + advances[glyph]) / PHASES))
            else:
                pen -= 1
        return found[::-1]


def own_ink(cover: Floats) -> Floats:
    """The sum of squares of its whole pixels, for each phase at which it may begin."""
    pixels = cv2.blur(
        np.pad(cover, ((0, 0), (PHASES, PHASES))), (PHASES, 1), anchor=(0, 0), borderType=cv2.BORDER_CONSTANT
    )
    squares = (pixels**2).sum(0)
    return np.array([squares[-phase % PHASES :: PHASES].sum() for phase in range(PHASES)])
