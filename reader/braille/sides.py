"""Which cells are the front of the sheet, and which way up it lies.

A bump lit from one end looks like a dent lit from the other, so the spotter, told the opposite light, reads the back
of the sheet just as confidently. But the back is seen in a mirror, and mirrored braille does not look like writing.
"""

from dataclasses import dataclass, replace

import numpy as np

from reader.braille.arrange import Page, arrange, mirror, seen_as
from reader.braille.cells import AS_IS, HALF_TURN, LEFT_RIGHT, TOP_BOTTOM
from reader.braille.fluency import fluencies
from reader.braille.grid import on_grid, stray
from reader.braille.pages import book_pages, on_page_changes
from reader.braille.spotter import Sheet, spot
from reader.vision.spots import PRESENT, Spots, averaged, joined, merged

DIRECT, MIRRORED = (AS_IS, HALF_TURN), (LEFT_RIGHT, TOP_BOTTOM)

# Evidence is in natural-log odds.
DECISIVE = 8.0  # pairs of cells are not independent, so this is far less sure than 3000 to 1
UPRIGHT = 3.0  # most photos of signs are the right way up; that chooses a reading, but makes none sure
ONE_SIDED = 5.0  # signs and labels have no back to be seen
SHADOWS = 4.0  # what the survey's opinion of the light is worth, at its firmest
OBJECTING = 0.75  # evidence of the shadows; they seldom err by more

CERTAIN = 0.99  # clarity; above it a second opinion seldom changes a cell
CLEAR = 0.975  # clarity; no other light would read the page better
FAIR = 0.96  # clarity
REAL = 0.75  # clarity; below it the cells may be ghosts of the other side's dots
FAINT = 0.5  # clarity; below it there is no braille to speak of


@dataclass(frozen=True)
class Side:
    """The cells that stand out under one light."""

    signs: tuple[int, ...]  # of the lights that the spotter was told
    spots: Spots  # with those too faint to count as cells
    page: Page
    fluency: dict[tuple[int, ...], float]
    right: float  # how many cells are likely to be right
    wrong: float  # how many are likely to be wrong, invented or missed

    @property
    def clarity(self) -> float:
        return self.right / (self.right + self.wrong + 1e-9)

    @property
    def facing(self) -> float:
        """The evidence that these cells face the camera, against that they are seen through the sheet."""
        return max(self.fluency[order] for order in DIRECT) - max(self.fluency[order] for order in MIRRORED)

    def held(self, order: tuple[int, ...]) -> Page:
        """The page when it is turned or mirrored so."""
        return self.page if order == AS_IS else arrange(seen_as(self.page.spots, order))

    def ways_up(self, orders: tuple[tuple[int, ...], ...], level: float) -> tuple[list[tuple[int, ...]], float]:
        """Two ways to hold the page, the better first, and its lead. `level` is the cosine of the view's turn."""
        lead = self.fluency[orders[0]] - self.fluency[orders[1]]
        return list(orders[:: -1 if lead + UPRIGHT * level < 0 else 1]), abs(lead)


@dataclass(frozen=True)
class Sides:
    front: Side | None
    back: Side | None
    doubtful: bool = False  # they may be the other way round

    @property
    def gain(self) -> float:
        """How many more cells are likely to be right than wrong, on the clearer side."""
        return max((side.right - side.wrong for side in (self.front, self.back) if side), default=-np.inf)


def on_grids(spots: Spots) -> Spots:
    return joined([on_grid(spots[page]) for page in book_pages(spots)])


def side_of(spots: Spots, signs: tuple[int, ...]) -> Side:
    spots = on_grids(spots[spots.logits.max(1) > 0])
    apart = stray(spots)
    present = (spots.presence > PRESENT) & ~apart
    page = arrange(spots[present])
    chances = spots.confidences()
    right = float(chances[present].sum())
    wrong = present.sum() - right + spots.presence[~present & ~apart].sum() + chances[apart].sum()
    return Side(signs, spots, page, fluencies(page.lines), right, float(wrong))


def without_page_changes(side: Side, order: tuple[int, ...]) -> tuple[Side, Page]:
    """With its page as it is read, which `order` says."""
    page = side.held(order)
    ruled = on_page_changes(page, side.spots.centres * mirror(order))
    if ruled.any() and (plain := side_of(side.spots[~ruled], side.signs)).page.lines:
        return plain, plain.held(order)
    return side, page


def look(sheet: Sheet, sign: int) -> Side:
    return side_of(spot(sheet, sign), (sign,))


def checked(sheet: Sheet, side: Side) -> Side:
    """The side with a second opinion, unless it leaves no doubt."""
    if side.clarity > CERTAIN:
        return side
    again = merged([spot(sheet, sign, turned=True) for sign in side.signs])
    both = side_of(averaged(side.spots, on_grids(again)), side.signs)
    # Where the two agree on nothing, the first reading is still the best there is, but only half as likely.
    return both if len(both.page.spots) else replace(side, right=side.right / 2, wrong=side.wrong + side.right / 2)


def choose_sides(sheet: Sheet, light_lead: float, need_back: bool) -> Sides:
    first = look(sheet, 1)
    fluent = first.facing > DECISIVE * (3 if first.clarity > CLEAR else 12)  # as ghosts of the back never are
    if fluent and first.clarity > FAIR and not need_back:
        return Sides(first, None)
    second = look(sheet, -1)
    strong, weak = (first, second) if first.right >= second.right else (second, first)
    shadows = SHADOWS * light_lead * strong.signs[0]

    two_sided = strong.facing * weak.facing < 0 and (weak.clarity > REAL or abs(weak.facing) > 5 * DECISIVE)
    if not two_sided and strong.clarity < CLEAR:
        # There is one side only, so whatever stands out under any light is on it. This reads flash photos too.
        unlit = look(sheet, 0)
        both = side_of(merged([strong.spots, unlit.spots]), (*strong.signs, 0))
        strong = max(strong, unlit, both, key=lambda side: side.right - side.wrong)
    if strong.clarity < FAINT:
        return Sides(None, None)
    other = weak if two_sided else None
    lead = strong.facing + shadows - (other.facing if other else -ONE_SIDED)
    # In a mirrored picture it is the back that reads as writing, and only the shadows object. They are no witness
    # where one side has most of the dots: the survey takes those for the raised ones.
    objection = shadows * np.sign(lead) < -OBJECTING and other is not None and other.right > strong.right / 2
    doubtful = abs(lead) < DECISIVE or bool(objection)
    return Sides(strong, other, doubtful) if lead > 0 else Sides(other, strong, doubtful)
