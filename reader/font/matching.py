"""`--font`: drawing the rival readings of each word in the named font, and comparing them with the picture."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from statistics import median

import numpy as np

from reader.font.only import TWIN_ODDS, TWINS
from reader.font.pieces import Piece
from reader.font.stencils import PHASES, Glyph, Stencils
from reader.font.typesetting import FULL, LIGHT, UNHINTED, Type, Typeface
from reader.font.words import Word, joined, plausibility
from reader.vision.arrays import Floats
from reader.vision.slots import ranked
from reader.vision.strips import Band, cut, normalised
from reader.vision.warps import Pyramid

LARGEST = 16  # pixels to a capital; larger text is shrunk to this
MANNERS = ((LIGHT, PHASES), (UNHINTED, PHASES), (FULL, PHASES), (LIGHT, 1), (FULL, 1))  # of hinting and placing
GAMMAS, GAINS = (
    (0.7, 0.85, 1.0, 1.2, 1.45),
    (0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.15),
)  # from the picture's shades to coverage
SAMPLE = 5  # words on which size and manner are fitted
SAME_SIZE = 1.12  # times
# Shares of the ink that the drawing leaves unexplained: past these, the text or the word is in another font.
OTHER_FONT, OTHER_WORD = 0.07, 0.09
TEMPERATURE = 0.4  # of the usual misfit of a glyph: a rival that is worse by this is e times less likely
UNEXPLAINED = 0.1  # the same, of the misfit that the best reading of the word leaves
UNSEEN = 1e-5  # the network's probability of a reading that it did not list


@dataclass(frozen=True)
class Strip:
    ink: Floats
    band: Band  # in the picture, from the left edge of the ink's first column to the right edge of its last
    cap: float  # in its own pixels

    def column(self, piece: Piece, share: float) -> float:
        """Of a place along the transcript."""
        point = piece.transcript.band.at(share)
        return ((point - self.band.start) / (self.band.end - self.band.start)).real * self.ink.shape[1]

    @property
    def baselines(self) -> range:
        row = round((len(self.ink) + self.cap) / 2)
        return range(row - 2, row + 3)


@dataclass(frozen=True)
class Fit:
    stencils: Stencils
    gamma: float = 1.0
    gain: float = 1.0

    def cover(self, ink: Floats) -> Floats:
        return (ink**self.gamma * self.gain).astype(np.float32)


class Matcher:
    def __init__(self, font: Typeface) -> None:
        self.font = font
        self.stencils: Callable[[float, int, int], Stencils] = lru_cache(64)(
            lambda size, hinting, phases: Stencils(Type(font, size, hinting, phases))
        )

    def settled(self, pyramid: Pyramid, pieces: list[Piece], words: list[list[Word]]) -> list[list[Word]]:
        """Lines of one size are fitted together. Those that no fit explains stay as they are."""
        strips = {index: strip_of(pyramid, piece) for index, piece in enumerate(pieces) if words[index]}
        sizes = {index: self.size_of(strip, words[index]) for index, strip in strips.items()}
        words = list(words)
        while sizes:
            usual = sorted(sizes.values())[len(sizes) // 2]
            group = [index for index, size in sizes.items() if usual / SAME_SIZE <= size <= usual * SAME_SIZE]
            samples = [sample for index in group for sample in windows(strips[index], pieces[index], words[index])]
            samples.sort(key=lambda sample: -sample[0].confidence * min(7, len(sample[0].text)))
            fit, share, glyph_misfit = self.fitted(samples[:SAMPLE], median(sizes.pop(index) for index in group))
            for index in group if share < OTHER_FONT else []:
                words[index] = rewritten(strips[index], pieces[index], words[index], fit, glyph_misfit)
        return words

    def size_of(self, strip: Strip, words: list[Word]) -> float:
        """Pixels to the em, by the line's length unless it is short."""
        by_height = strip.cap / self.font.cap
        inked = np.flatnonzero(strip.ink.max(0) > 0.35)
        drawn = self.stencils(32, UNHINTED, PHASES).kind.set(" ".join(word.text for word in words))
        by_length = 32 * (np.ptp(inked) + 1) / drawn.cover.shape[1] if len(inked) else 0
        return float(max(4, by_length if 0.8 < by_length / by_height < 1.25 and len(drawn.text) > 2 else by_height))

    def fitted(self, samples: list[tuple[Word, Floats, range]], size: float) -> tuple[Fit, float, float]:
        """The best fit, the share of the ink that it leaves unexplained, and its usual misfit for each glyph."""

        def misfits(fit: Fit) -> Floats:
            return np.array([fit.stencils.misfit(fit.cover(ink), word.text, rows)[0] for word, ink, rows in samples])

        def shares(fit: Fit) -> Floats:
            return misfits(fit) / [(fit.cover(ink) ** 2).sum() + 1e-6 for _, ink, _ in samples]

        def best(fits: list[Fit]) -> Fit:
            return min(fits, key=lambda fit: np.sqrt(shares(fit).clip(0)).sum())

        # Screens use whole pixels or whole points.
        sizes = {round(size), round(size * 0.75) / 0.75, *(round(size * step, 1) for step in (0.98, 1, 1.02))}
        gain = min(
            1.0,
            1.05
            * float(np.percentile(self.stencils(round(size), UNHINTED, PHASES).kind.set("Handle 024").cover, 99.5))
            / 255,
        )
        fit = best(
            [Fit(self.stencils(one, hinting, PHASES), gain=gain) for one in sizes for hinting in (LIGHT, UNHINTED)]
        )
        fit = best(
            [
                Fit(self.stencils(one, *manner), gain=gain)
                for one in {fit.stencils.kind.size, round(size)}
                for manner in MANNERS
            ]
        )
        fit = best([replace(fit, gain=gain) for gain in GAINS])
        fit = best([replace(fit, gamma=gamma, gain=fit.gain * step) for gamma in GAMMAS for step in (0.95, 1.05)])
        lengths = [len(word.text) for word, _, _ in samples]
        return fit, float(np.median(shares(fit))), float(np.median(misfits(fit) / lengths))


def strip_of(pyramid: Pyramid, piece: Piece) -> Strip:
    """Small level text is taken pixel for pixel, since hinting puts its edges on whole pixels."""
    band = piece.band.widened(0.7, 0.7)
    cap = min(band.cap, LARGEST)
    rows = 2 * round(1.05 * cap)
    if cap == band.cap and band.along.real > 0 and abs((band.end - band.start).imag) < 0.25 * cap:
        start = complex(round(band.start.real), round(band.middle.imag - 0.5)) - 0.5 + 0.5j
        band = Band(start, start + 4 * np.ceil(band.length / 4), cap)
    view, there = pyramid.view_of(band, cap)
    return Strip(normalised(cut(view.grey, there, rows, cap, ground=pyramid.ground)).clip(0), band, cap)


def borders(strip: Strip, piece: Piece, words: list[Word]) -> list[int]:
    """The emptiest columns between the words, and the strip's ends."""
    ink = np.convolve(strip.ink.sum(0), [1, 2, 3, 2, 1], "same")
    between = [
        sorted(
            int(np.clip(strip.column(piece, share), 0, len(ink) - 1))
            for share in (one.slots[-1].end, other.slots[0].start)
        )
        for one, other in pairwise(words)
    ]
    return [0, *(start + int(ink[start : end + 1].argmin()) for start, end in between), len(ink)]


def windows(strip: Strip, piece: Piece, words: list[Word]) -> list[tuple[Word, Floats, range]]:
    edges = pairwise(borders(strip, piece, words))
    return [
        (word, strip.ink[:, start : max(end, start + 1)], strip.baselines)
        for word, (start, end) in zip(words, edges, strict=True)
    ]


def rewritten(strip: Strip, piece: Piece, words: list[Word], fit: Fit, glyph_misfit: float) -> list[Word]:
    """The network's readings of each word compete with the one that the font's glyphs alone give."""
    stencils, ink = fit.stencils, fit.cover(strip.ink)
    baselines = [
        stencils.misfit(fit.cover(part), word.text, rows)[1] for word, part, rows in windows(strip, piece, words)
    ]
    baseline = int(np.bincount(baselines, [len(word.text) for word in words]).argmax())
    glyphs = stencils.decode(ink, baseline)
    gaps = [(one.end, other.start) for one, other in pairwise(glyphs) if parted(one, other, stencils.space)]
    results, waiting, start = [], [], 0
    for word, end in zip(words, borders(strip, piece, words)[1:], strict=True):
        waiting.append(word)
        if end < ink.shape[1] and not any(left - stencils.space < end < right + stencils.space for left, right in gaps):
            continue  # the font sees no space here
        whole, window = joined(waiting), ink[:, start : max(end, start + 1)]
        own = text_of([glyph for glyph in glyphs if start <= (glyph.start + glyph.end) / 2 < end], stencils.space)
        unlisted = dict.fromkeys(twins_of(whole.text), TWIN_ODDS) | {own: UNSEEN}
        rivals = {text: odds * plausibility(text) / plausibility(whole.text) for text, odds in unlisted.items()}
        rivals |= whole.chances
        misfits = {text: stencils.misfit(window, text, range(baseline, baseline + 1))[0] for text in rivals if text}
        least = min(misfits.values())
        # A character that the font lacks was drawn in another, and cannot be judged.
        if least < OTHER_WORD * (window**2).sum() and set(whole.text) <= set(stencils.kind.font.characters):
            scale = max(TEMPERATURE * max(glyph_misfit, 0.04), UNEXPLAINED * least)
            odds = {
                text: max(UNSEEN, rivals[text]) * math.exp((least - misfit) / scale) for text, misfit in misfits.items()
            }
            waiting = [Word(ranked(odds), whole.slots)]
        results += waiting
        waiting, start = [], end
    return results


def twins_of(text: str) -> list[str]:
    """A code with one of its characters changed for a look-alike."""
    places = [(place, twins) for place, c in enumerate(text) for twins in TWINS if c in twins]
    coded = any(map(str.isdigit, text)) and any(map(str.isalpha, text))
    return [text[:place] + twin + text[place + 1 :] for place, twins in places for twin in twins] if coded else []


def parted(one: Glyph, other: Glyph, space: float) -> bool:
    return other.start - one.end > 0.5 * space


def text_of(glyphs: list[Glyph], space: float) -> str:
    return "".join(
        [glyph.text for glyph in glyphs[:1]]
        + [" " * parted(one, other, space) + other.text for one, other in pairwise(glyphs)]
    )
