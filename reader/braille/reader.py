"""Reading one picture of braille, from pixels to print."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from reader.braille import doubts
from reader.braille.arrange import Page, arrange, mirror, paragraph_numbers
from reader.braille.cells import AS_IS, BLANK, CELLS, to_brf
from reader.braille.closeup import CloseUp, close_ups
from reader.braille.codes import Code, check, settle, translate
from reader.braille.fluency import fluencies
from reader.braille.pages import book_pages, has_columns
from reader.braille.perspective import squared
from reader.braille.sides import (
    DECISIVE,
    DIRECT,
    MIRRORED,
    ONE_SIDED,
    Side,
    Sides,
    checked,
    choose_sides,
    without_page_changes,
)
from reader.braille.spotter import Sheet, prepare
from reader.braille.survey import Survey, survey
from reader.reading import Box, Line, Reading, Symbol
from reader.sources.picture import Picture
from reader.vision.boxes import boxes_of, line_of

HESITANT = 1.4  # logit; between one in five and four in five, a dot is left for the language to settle
STRAIGHTENINGS, STRAIGHT = 2, 0.98  # how many are tried, and the clarity that needs none
SAID = 30  # cells; a longer text's other reading is not offered
CLEAR_CELL, SURE_LINE = 0.9, 0.95  # probabilities
CLOSE_UP_SHARE = 0.8  # of the spotter's clear cells; a close-up reading with fewer has missed a part


@dataclass(frozen=True)
class Request:
    code: Code
    side: Literal["front", "back", "both"] = "front"
    form: Literal["text", "unicode", "brf"] = "text"


def reader(
    language: str = "en",
    grade: Literal["auto", "1", "2"] = "auto",
    table: str | None = None,
    side: Literal["front", "back", "both"] = "front",
    form: Literal["text", "unicode", "brf"] = "text",
) -> Callable[[Picture], Reading]:
    code = Code(language, grade, table)
    if form == "text":
        check(code)
    return partial(read_braille, request=Request(code, side, form))


def read_braille(picture: Picture, request: Request) -> Reading:
    found = survey(picture)
    lines, concerns = read_sheet(picture, found, request) if found else ([], [doubts.NO_BRAILLE])
    clear = sum(symbol.confidence > CLEAR_CELL for line in lines for symbol in line.symbols)
    if concerns and request.side != "back" and (len(lines) < 2 or clear < doubts.FEW_CELLS):
        ways = close_ups(picture)
        if ways and sum(symbol.confidence for symbol in ways[0].symbols) > CLOSE_UP_SHARE * clear:
            lines, concerns = read_close_up(ways, request)
    return Reading(picture.source, picture.page, "braille", tuple(lines), tuple(dict.fromkeys(concerns)))


def read_close_up(ways: list[CloseUp], request: Request) -> tuple[list[Line], list[str]]:
    best, *others = ways
    (text,), language_doubts = in_form([best.cells], [1], request)
    rivals = [
        other.cells for other in others if best.evidence - other.evidence < DECISIVE and other.cells != best.cells
    ]
    seen = fluencies([best.cells])
    mirrored = max(seen[order] for order in MIRRORED) - seen[AS_IS] > ONE_SIDED * (len(best.cells) > 2)
    return [line_of(text, best.symbols, braille=best.cells, side="front")], [
        *(doubts.which_way(in_form([cells], [1], request)[0][0]) for cells in rivals),
        *[doubts.WHICH_SIDE] * mirrored,
        *doubts.cut_at(best.cut),
        *[doubts.UNCLEAR_LINE] * (best.chance < SURE_LINE),
        *language_doubts,
    ]


def read_sheet(picture: Picture, found: Survey, request: Request) -> tuple[list[Line], list[str]]:
    sheet, sides = best_view(picture, found, need_back=request.side != "front")
    lines: list[Line] = []
    concerns = [doubts.WHICH_SIDE] if sides.doubtful else []
    named: dict[Literal["front", "back"], Side | None] = {"front": sides.front, "back": sides.back}
    for name, side in named.items():
        if side and request.side in (name, "both"):
            side = side if picture.fleeting else checked(sheet, side)
            more, why = read_side(picture, found, sheet, side, name, request)
            lines += following(lines, more)
            concerns += why
    if lines:
        return lines, concerns
    return [], [doubts.ONLY_BACK if sides.back else doubts.NO_BACK if sides.front else doubts.NO_BRAILLE]


def best_view(picture: Picture, found: Survey, need_back: bool) -> tuple[Sheet, Sides]:
    """Each reading that is not clear shows how to straighten the page for the next."""
    sheet = prepare(picture, found)
    sides = choose_sides(sheet, found.light_lead, need_back)
    for _ in range(STRAIGHTENINGS):
        side = sides.front or sides.back
        better = squared(picture, sheet, side.page.spots, found.places) if side and side.clarity < STRAIGHT else None
        if not better or (again := choose_sides(better, found.light_lead, need_back)).gain <= sides.gain:
            break
        sheet, sides = better, again
    return sheet, sides


def following(before: list[Line], lines: list[Line]) -> list[Line]:
    """The lines, with their paragraphs numbered on from those before."""
    return [replace(line, paragraph=line.paragraph + before[-1].paragraph) for line in lines] if before else lines


def read_side(
    picture: Picture, found: Survey, sheet: Sheet, side: Side, name: Literal["front", "back"], request: Request
) -> tuple[list[Line], list[str]]:
    """The lines as a finger meets them, and the doubts about them."""
    (order, other), lead = side.ways_up(DIRECT if name == "front" else MIRRORED, np.cos(found.angle))
    side, whole = without_page_changes(side, order) if request.form == "text" else (side, side.held(order))
    halves = book_pages(whole.spots)
    pages = [arrange(whole.spots[half]) for half in halves] if len(halves) > 1 else [whole]
    lines: list[Line] = []
    concerns: list[str] = []
    about_text: list[str] = []
    if lead < DECISIVE:
        turned = side.held(other).lines if len(whole.spots) <= SAID else []
        concerns.append(doubts.which_way(" ".join(in_form(turned, [1] * len(turned), request)[0]) if turned else ""))
    for page in pages[:: 1 if name == "front" else -1]:  # behind the left page lies the earlier one
        corners = sheet.view.in_picture(page.spots.corners() * mirror(order))
        more, language_doubts = lines_on(page, boxes_of(corners, picture.size), name, request)
        lines += following(lines, more)
        concerns += doubts.cut_off(corners + 0.5, page.layout.lines, picture.size)
        about_text += language_doubts
    return lines, [
        *concerns,
        *doubts.covered(side.page.spots, whole.lines, sheet.view, found),
        *[doubts.TWO_COLUMNS] * any(map(has_columns, pages)),
        *doubts.unclear(side, sheet.view, found.pitch),
        *about_text,
    ]


def lines_on(
    page: Page, boxes: list[Box], side: Literal["front", "back"], request: Request
) -> tuple[list[Line], tuple[str, ...]]:
    """With the translator's doubts."""
    paragraphs, confidence = paragraph_numbers(page), page.spots.confidences().tolist()
    cells = settle(page.lines, rivals(page), request.code) if request.form == "text" else page.lines
    texts, language_doubts = in_form(cells, paragraphs, request)
    lines = []
    for indices, braille, text, paragraph in zip(page.layout.lines, cells, texts, paragraphs, strict=True):
        read = zip(braille.replace(BLANK, ""), indices, strict=True)
        symbols = [Symbol(cell, boxes[index], round(confidence[index], 3)) for cell, index in read]
        lines.append(line_of(text, symbols, paragraph=paragraph, braille=braille, side=side))
    return lines, language_doubts


def in_form(cells: list[str], paragraphs: list[int], request: Request) -> tuple[list[str], tuple[str, ...]]:
    """Each line's text in the requested form, and the translator's doubts."""
    if request.form != "text":
        return [to_brf(line) if request.form == "brf" else line for line in cells], ()
    places = [index + paragraph - 1 for index, paragraph in enumerate(paragraphs)]  # an empty line between paragraphs
    spaced = dict(zip(places, cells, strict=True))
    translation = translate([spaced.get(place, "") for place in range(places[-1] + 1)], request.code)
    return [translation.lines[place] for place in places], translation.doubts


def rivals(page: Page) -> dict[tuple[int, int], str]:
    """By line and column, the cells that differ from the one read by a single dot over which the network hesitated."""
    hesitant = np.abs(page.spots.logits) < HESITANT
    found = {}
    for row, (indices, line) in enumerate(zip(page.layout.lines, page.lines, strict=True)):
        columns = [column for column, cell in enumerate(line) if cell != BLANK]
        for place in np.flatnonzero(hesitant[indices].any(1)):
            bits, firmness = CELLS.index(line[columns[place]]), np.abs(page.spots.logits[indices[place]])
            others = (CELLS[bits ^ 1 << dot] for dot in np.argsort(firmness) if firmness[dot] < HESITANT)
            found[row, columns[place]] = "".join(others).replace(BLANK, "")
    return found
