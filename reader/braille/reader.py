"""Reading one picture of braille, from pixels to print."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from reader.braille import doubts
from reader.braille.arrange import Page, arrange, mirror, paragraph_numbers, seen_as
from reader.braille.cells import AS_IS, BLANK, CELLS, to_brf
from reader.braille.codes import Code, check, settle, translate
from reader.braille.sides import DECISIVE, DIRECT, MIRRORED, Side, checked, choose_sides
from reader.braille.spotter import Sheet, prepare
from reader.braille.survey import Survey, survey
from reader.reading import Line, Reading, Symbol
from reader.sources.picture import Picture
from reader.vision.boxes import boxes_of, line_of

HESITANT = 1.4  # logit; between one in five and four in five, a dot is left for the language to settle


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
    def nothing(reason: str) -> Reading:
        return Reading(picture.source, picture.page, "braille", (), (reason,))

    found = survey(picture)
    if not found:
        return nothing(doubts.NO_BRAILLE)
    sheet = prepare(picture, found)
    sides = choose_sides(sheet, found.light_lead, need_back=request.side != "front")
    if not sides.front and not sides.back:
        return nothing(doubts.NO_BRAILLE)

    lines: list[Line] = []
    concerns = [doubts.WHICH_SIDE] if sides.doubtful else []
    named: dict[Literal["front", "back"], Side | None] = {"front": sides.front, "back": sides.back}
    for name, side in named.items():
        if side and request.side in (name, "both"):
            side = checked(sheet, side)
            more, why = read_side(picture, found, sheet, side, name, request)
            before = lines[-1].paragraph if lines else 0
            lines += [replace(line, paragraph=line.paragraph + before) for line in more]
            concerns += why
    if not lines:
        return nothing(doubts.ONLY_BACK if sides.back else doubts.NO_BACK)
    return Reading(picture.source, picture.page, "braille", tuple(lines), tuple(dict.fromkeys(concerns)))


def read_side(
    picture: Picture, found: Survey, sheet: Sheet, side: Side, name: Literal["front", "back"], request: Request
) -> tuple[list[Line], list[str]]:
    """The lines as a finger meets them, and the doubts about them."""
    order, lead = side.way_up(DIRECT if name == "front" else MIRRORED)
    page = side.page if order == AS_IS else arrange(seen_as(side.page.spots, order))
    paragraphs = paragraph_numbers(page)
    cells, texts, language_doubts = in_form(page, paragraphs, request)

    corners = sheet.view.in_picture(page.spots.corners() * mirror(order))
    boxes, confidence = boxes_of(corners, picture.size), page.spots.confidences().tolist()
    lines = []
    for indices, braille, text, paragraph in zip(page.layout.lines, cells, texts, paragraphs, strict=True):
        read = zip(braille.replace(BLANK, ""), indices, strict=True)
        symbols = [Symbol(cell, boxes[index], round(confidence[index], 3)) for cell, index in read]
        lines.append(line_of(text, symbols, paragraph=paragraph, braille=braille, side=name))
    return lines, [
        *([doubts.WHICH_WAY] if lead < DECISIVE else []),
        *doubts.cut_off(corners + 0.5, picture.size),
        *doubts.covered(side.page.spots, page.lines, sheet.view, found),
        *doubts.two_pages(page),
        *doubts.unclear(side, found.pitch),
        *language_doubts,
    ]


def in_form(page: Page, paragraphs: list[int], request: Request) -> tuple[list[str], list[str], tuple[str, ...]]:
    """Each line's cells, its text in the requested form, and the translator's doubts."""
    if request.form != "text":
        return page.lines, [to_brf(line) if request.form == "brf" else line for line in page.lines], ()
    cells = settle(page.lines, rivals(page), request.code)
    places = [index + paragraph - 1 for index, paragraph in enumerate(paragraphs)]  # an empty line between paragraphs
    spaced = dict(zip(places, cells, strict=True))
    translation = translate([spaced.get(place, "") for place in range(places[-1] + 1)], request.code)
    return cells, [translation.lines[place] for place in places], translation.doubts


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
