"""Reading one picture of printed text, from pixels to paragraphs."""

import os
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from reader.font import doubts
from reader.font.colour import hidden_in_colour
from reader.font.layout import Cell, paragraphs_of
from reader.font.lines import pieces_in
from reader.font.only import Only
from reader.font.pieces import Piece, legible
from reader.font.words import Word, in_context, joined, pooled, words_of
from reader.reading import Line, Reading, Symbol
from reader.sources.picture import Picture
from reader.vision.boxes import line_of
from reader.vision.finder import SAME, overlaps
from reader.vision.recogniser import Transcript, symbols_along
from reader.vision.slots import Slot
from reader.vision.warps import Pyramid

if TYPE_CHECKING:
    from reader.font.matching import Matcher


def reader(only: str | None = None, font: str | os.PathLike[str] | None = None) -> Callable[[Picture], Reading]:
    matcher = None
    if font is not None:
        from reader.font.installed import font_named
        from reader.font.matching import Matcher

        matcher = Matcher(font_named(os.fspath(font)))
    return partial(read_text, only=None if only is None else Only.parse(only), matcher=matcher)


def read_text(picture: Picture, only: Only | None, matcher: "Matcher | None") -> Reading:
    pyramid = Pyramid(picture)
    found = with_hidden(picture, pieces_in(pyramid))
    pieces = list(filter(legible, found))
    words = [words_in(piece, only) for piece in pieces]
    if matcher:
        words = matcher.settled(pyramid, pieces, words)
    lines: list[Line] = []
    worded: list[list[Word]] = []
    for number, paragraph in enumerate(paragraphs_of(cells_of(pieces, words)), 1):
        for row in paragraph:
            text = "\t".join(" ".join(word.text for word in words[cell.index]) if cell else "" for cell in row)
            symbols = [
                symbol
                for cell in row
                if cell
                for symbol in symbols_of(pieces[cell.index], words[cell.index], picture.size)
            ]
            lines.append(line_of(text, symbols, paragraph=number))
            worded.append([word for cell in row if cell for word in words[cell.index]])
    concerns = [
        *doubts.cut_off(pieces, picture.size),
        *doubts.unread(len(found) - len(pieces)),
        *doubts.about_words(worded, only),
    ]
    concerns = concerns if lines else [doubts.NO_TEXT]
    return Reading(picture.source, picture.page, "font", tuple(lines), tuple(concerns))


def with_hidden(picture: Picture, pieces: list[Piece]) -> list[Piece]:
    """Adds the lines that only colour shows."""
    coloured = hidden_in_colour(picture)
    more = [piece for piece in pieces_in(Pyramid(coloured)) if legible(piece) and not piece.cropped] if coloured else []
    bands = [piece.band for piece in pieces if legible(piece)]
    return pieces + [piece for piece in more if (overlaps(bands, piece.band) < SAME).all()]


def words_in(piece: Piece, only: Only | None) -> list[Word]:
    def words(seen: Transcript) -> list[Word]:
        if only:
            return words_of([only.settled(slot, alone=len(seen.text) == 1) for slot in seen.slots])
        return [in_context(word) for word in words_of(seen.slots)]

    own = words(piece.transcript)
    votes = [(joined(some), weight * seen.confidence**2) for seen, weight in piece.others if (some := words(seen))]
    return [pooled(votes, joined(own).slots, in_english=not only)] if votes and own else own


def cells_of(pieces: list[Piece], words: list[list[Word]]) -> list[Cell]:
    usual = sum(piece.band.end - piece.band.start for piece in pieces) or 1
    level = abs(usual) / usual
    cells = []
    for index, (piece, some) in enumerate(zip(pieces, words, strict=True)):
        start, end = piece.band.start * level, piece.band.end * level
        left, right = sorted((start.real, end.real))
        if some:
            cells.append(
                Cell(
                    index,
                    left,
                    right,
                    (start.imag + end.imag) / 2,
                    piece.band.cap,
                    len(some),
                    some[0].text[0].islower(),
                )
            )
    return cells


def symbols_of(piece: Piece, words: list[Word], picture_size: tuple[int, int]) -> list[Symbol]:
    """Where context has changed a word, its characters share its place and its confidence."""
    slots = []
    for word in words:
        if word.confidence > 0.99 and word.text == "".join(slot.text for slot in word.slots):
            slots += [
                Slot({slot.text: max(slot.confidence, word.confidence)}, slot.start, slot.end) for slot in word.slots
            ]
        else:
            slots.append(Slot({word.text: word.confidence}, word.slots[0].start, word.slots[-1].end))
    return [symbol for symbol in symbols_along(piece.transcript.band, slots, picture_size) if symbol.text != " "]
