"""One line of braille, one word or one cell that fills the picture."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from reader.braille.arrange import arrange
from reader.braille.cells import AS_IS, BLANK, BRF, CELLS, COLUMNS, HALF_TURN, LEFT_RIGHT, ROWS, TOP_BOTTOM, rearranged
from reader.braille.fluency import pair_tables
from reader.vision.arrays import Grey
from reader.vision.spots import Spots
from reader.vision.strips import Band, cut, filling
from training import texts
from training.braille.drawing import draw
from training.braille.embossing import PITCH, emboss, random_light
from training.braille.photos import load_sheet
from training.braille.sheet import Cells, Sheet, dots_of
from training.braille.signs import finished
from training.camera import photograph
from training.clutter import smooth_noise
from training.lines.ctc import Piece
from training.pool import pooled
from training.sets import load_grey, train_labels
from training.surfaces import Surfaces, grain

STRIP_ROWS, CAP = 32, 21.0  # pixels: the strip's height, and a cell's in it
ROOM = 2.6 * PITCH  # around the middles of the cells of a generated line
NO_BRAILLE = ("digits/scene-words", "digits/scene-numbers", "digits/meter-crops", "tiles/crops", "digits/backgrounds")


def closeup_pieces(data: Path, rng: Generator) -> Iterator[Piece]:
    def load(name: str) -> list[tuple[Grey, str]]:
        return [(load_grey(data / name, one), one.get("braille", "")) for one in train_labels(data / name)[:999]]

    singles, others = load("braille/ai4socialgood"), [load(name) for name in NO_BRAILLE]
    folders = data / "braille/angelina", data / "braille/dsbi"
    sheets = [load_sheet(folder, one) for folder in folders for one in train_labels(folder)[::2] if one.get("cells")]
    real = [line for sheet in sheets for line in lines_of(sheet)]
    surfaces = Surfaces.for_training(data)
    generated = pooled(rng, lambda: generated_line(rng), uses=3, size=600)
    while True:
        chance = rng.random()
        if chance < 0.1:
            grey, text = mirrored(rng, *texts.pick(rng, singles))
        elif chance < 0.17:
            grey, text = snipped(rng, *texts.pick(rng, real))
        elif chance < 0.23:
            grey, text = texts.pick(rng, texts.pick(rng, others))
        elif chance < 0.25:
            grey, text = surfaces.any(rng, (60, int(rng.integers(40, 160)))).clip(0, 255).astype(np.uint8), ""
        elif chance < 0.265:
            grey, text = several_lines(rng, texts.pick(rng, sheets)), ""
        else:
            grey, text = snipped(rng, *next(generated))
        yield Piece(as_read(rng, grey), text.strip(BLANK).replace(BLANK, " "))


def as_read(rng: Generator, grey: Grey) -> Grey:
    height = min(len(grey), round(rng.uniform(17, 60)))
    size = max(4, round(grey.shape[1] * height / len(grey) * np.exp(rng.normal(0, 0.07)))), height
    grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    if rng.random() < 0.12:  # through a filter, or on coarse cloth
        noise = smooth_noise(rng, grey.shape, rng.uniform(1, 2.5)) * grey.std() * rng.uniform(0.1, 0.6)
        grey = (grey + noise).clip(0, 255).astype(np.uint8)
    grey = photograph(rng, 255 - grey if rng.random() < 0.08 else grey, 0.8 * height / 60)
    return cut(grey, filling(size).widened(0.15, 0.15), STRIP_ROWS, CAP)


def mirrored(rng: Generator, grey: Grey, text: str) -> tuple[Grey, str]:
    order = texts.pick(rng, [AS_IS, AS_IS, AS_IS, LEFT_RIGHT, TOP_BOTTOM, HALF_TURN])
    grey = grey[:: -1 if order in (TOP_BOTTOM, HALF_TURN) else 1, :: -1 if order in (LEFT_RIGHT, HALF_TURN) else 1]
    matrix = cv2.getRotationMatrix2D((grey.shape[1] / 2, len(grey) / 2), rng.normal(0, 3), rng.uniform(0.85, 1.05))
    matrix[:, 2] = matrix[:, 2] + rng.normal(0, 0.025 * len(grey), 2)
    return cv2.warpAffine(grey, matrix, grey.shape[::-1], borderMode=cv2.BORDER_REPLICATE), rearranged(text, order)


def several_lines(rng: Generator, sheet: Sheet) -> Grey:
    reach = sheet.front.sizes[0, 1] * rng.uniform(1.8, 8) * np.array([rng.uniform(0.7, 2.5), 1])
    middle = sheet.front.centres[rng.integers(len(sheet.front))]
    (left, top), (right, bottom) = (middle - reach).clip(0).astype(int), (middle + reach).astype(int)
    return sheet.grey[top:bottom, left:right]


def lines_of(sheet: Sheet) -> Iterator[tuple[Grey, Cells, str]]:
    cells = sheet.front
    page = arrange(Spots(cells.centres, cells.sizes, cells.angles, np.ones(len(cells)), cells.dots - 0.5))
    for line, text in zip(page.layout.lines, page.lines, strict=True):
        for first in range(0, len(line) - 2, 7):
            some = line[first : first + 2 + len(line) % 6]
            columns = [column for column, cell in enumerate(text) if cell != BLANK][first : first + len(some)]
            yield sheet.grey, cells[some], text[columns[0] : columns[-1] + 1]


def snipped(rng: Generator, grey: Grey, cells: Cells, text: str) -> tuple[Grey, str]:
    """The cells with a little room around them, or less where a column or a row at the edge is empty."""
    first, last = cells.centres[[0, -1]] @ (1, 1j)
    along = (last - first) / abs(last - first) if len(cells) > 1 else 1 + 0j
    pitch = float(cells.sizes[:, 1].mean()) / ROWS
    before, after = cells.sizes[[0, -1], 0] / COLUMNS / 2
    if len(cells) > 1 and rng.random() < 0.5:
        before *= 1 if cells.dots[0, :3].any() else -1
        after *= 1 if cells.dots[-1, 3:].any() else -1
    loose = rng.choice([0.35, 1.0]) if len(grey) < 3 * ROOM else 0.25
    left, right, above, below = pitch * (0.33 + rng.uniform(0, loose, 4) * (1.3, 1.3, 1, 1))
    if len(cells) > 2 and not cells.dots[:, [2, 5]].any() and rng.random() < 0.4:
        below -= pitch
    shift = 0.5j * along * (below - above)
    band = Band(
        first - along * (before + left) + shift, last + along * (after + right) + shift, 2 * pitch + above + below
    )
    tilt = np.clip(rng.normal(0, 0.45) * min(above, abs(below)) / band.length * 2, -0.15, 0.15)
    return cut(grey, band.turned_to(along * np.exp(1j * tilt)), round(band.cap), band.cap), text


def generated_line(rng: Generator) -> tuple[Grey, Cells, str]:
    by_hand = rng.random() < 0.45
    text = wording(rng, 0.75 if by_hand else 0.4)
    cells = laid_out(rng, text, by_hand)
    shape = round(2 * ROOM), round(cells.centres[-1, 0] + ROOM)
    chance = rng.random()
    if by_hand or chance < 0.17:
        return draw(rng, shape, cells, by_hand), cells, text
    if chance < 0.65:
        grey = emboss(rng, shape, cells, Cells(), random_light(rng), slate=chance < 0.3, flash=rng.random() < 0.12)
        return grey, cells, text
    plate = rng.uniform(20, 235) + grain(rng, shape)
    return finished(rng, plate, cells, random_light(rng)).clip(0, 255).astype(np.uint8), cells, text


def wording(rng: Generator, english: float) -> str:
    """English without contractions, at this chance; or else another code, or cells of none."""
    count = 1 if rng.random() < 0.15 else int(rng.integers(2, 12))
    if rng.random() < english:
        print_ = " ".join(texts.word(rng) for _ in range(rng.choice([1, 1, 1, 2, 3])))
        if rng.random() < 0.07:
            print_ = "#" + texts.drawn(rng, "ABCDEFGHIJ", 1, 4)
        print_ = "," * (rng.random() < 0.12) + "".join(filter(BRF.__contains__, print_.upper()))
        print_ += texts.drawn(rng, "4441", 1) * (rng.random() < 0.08)
        print_ = texts.drawn(rng, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", 1) if count == 1 else print_
        text = print_.translate(str.maketrans(BRF, CELLS))
    else:
        odds = np.exp(texts.pick(rng, list(pair_tables()))) ** rng.choice([0, 1, 1])
        chain = [0]
        for _ in range(count):
            chain.append(rng.choice(64, p=odds[chain[-1]].astype(float) / odds[chain[-1]].astype(float).sum()))
        text = "".join(CELLS[cell] for cell in chain)
    return BLANK.join(filter(None, text[:22].split(BLANK))) or wording(rng, english)


def laid_out(rng: Generator, text: str, by_hand: bool) -> Cells:
    """A hand leaves little more between cells than within them, and often no room for an empty column."""
    bits = np.array([CELLS.index(cell) for cell in text])
    within = np.full(len(text), PITCH * (rng.uniform(0.6, 1.35) if by_hand else rng.uniform(0.85, 1.12)))
    between = within * (rng.uniform(0.95, 1.9) if by_hand else rng.uniform(1.25, 2.1))
    levels = np.zeros(len(text))
    if by_hand:
        within = within * np.exp(rng.normal(0, 0.1, len(text)))
        between = between * np.exp(rng.normal(0, 0.14, len(text)))
        between -= within * ((bits > 0) & (bits < 8)) * rng.uniform(0, 0.9) * (rng.random() < 0.5)
        between = between.clip(0) + within * (bits == 0)
        levels = rng.normal(0, 0.06 * PITCH, len(text)).cumsum().clip(-0.4 * PITCH, 0.4 * PITCH)
    across = np.cumsum(within + between) - between - within / 2
    centres = np.stack([across - across[0] + ROOM, levels + ROOM], 1)
    sizes = np.stack([COLUMNS * within, np.full(len(text), ROWS * PITCH)], 1)
    return Cells(centres, sizes, np.zeros(len(text)), dots_of(bits))[bits > 0]
