"""Tiles and dice on a table, seen from above: loose, heaped, in a rack, as a crossword or on a board."""

import re
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from reader.font.typesetting import Type
from reader.tiles.faces import LETTERS
from reader.vision.arrays import Floats, Grey, pairs
from training import texts
from training.clutter import clutter
from training.fonts import Font, Fonts
from training.surfaces import Surfaces, lit
from training.tiles.boards import add_print, board
from training.tiles.sets import FACE, TileSet, tile_set

SIZE = 42  # pixels to a tile's side
CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2  # of a tile, in sides from its middle
LAYOUTS = ("loose", "loose", "loose", "heap", "heap", "dice", "dice", "crossword", "board", "board", "board", "rack")
BAG = LETTERS[:26] * 2 + LETTERS + "MMWWNZIIJOOQQQCGÄÖÅÜÑ"  # letters that turn into each other come more often


@dataclass(frozen=True)
class Tile:
    centre: complex
    across: complex  # its top side, from left to right
    letter: str  # empty for a blank
    hidden: float = 0.0  # the share of its letter, or of a blank's face, that something covers
    turn_known: bool = True


@dataclass(frozen=True)
class Scene:
    grey: Grey
    tiles: list[Tile]
    decoys: list[tuple[complex, complex]]  # the middle and top side of what looks like a tile and is none


@dataclass(frozen=True)
class Workshop:
    fonts: Fonts
    surfaces: Surfaces
    faces: dict[str, list[Grey]]  # photographs of scored tiles

    def scene(
        self, rng: Generator, layout: str, squares: int = 9, count: int | None = None, letters: str = BAG
    ) -> Scene:
        """Given a `count`, that many tiles lie whole and uncovered, with no print beside them."""
        pitch = round(SIZE * rng.uniform(1.01, 1.14))
        shape = (squares * pitch, squares * pitch)
        scored = layout != "dice" and rng.random() < (0.9 if layout in ("board", "rack") else 0.3)
        font = self.fonts.pick(rng)
        make = tile_set(rng, font, scored, layout == "dice")
        if scored and rng.random() < 0.12:
            make = replace(make, photos=self.faces)
        picture = (
            board(rng, self.fonts.pick(rng), squares, pitch) if layout == "board" else self.surfaces.any(rng, shape)
        )
        picture = picture.astype(np.float32)
        if layout != "board" and rng.random() < 0.12:  # a table of the tiles' own shade
            picture = picture * 0.15 + np.float32(make.ground * rng.uniform(0.7, 0.95))
        for _ in range(0 if count else rng.choice([0, 0, 1, 2, 4])):
            add_print(rng, picture, self.fonts.pick(rng), SIZE)
        if rng.random() < 0.2:
            picture = clutter(rng, picture.clip(0, 255).astype(np.uint8)).astype(np.float32)
        grid = [
            complex(column + 0.5, row + 0.5) * pitch - 0.5 - 0.5j for row in range(squares) for column in range(squares)
        ]
        if layout in ("loose", "heap", "dice"):
            places = scattered(rng, shape[0], count or int(rng.integers(8, 40)), layout == "heap" and not count)
        else:
            places = laid(rng, np.reshape(grid, (squares, squares)), layout, picture)
        numbered = not count and rng.random() < 0.03  # as on a door or in Rummikub: no letter tiles
        letters = "234567" if numbered else letters
        bag = [letter for letter in letters if letter in font.characters] + [""] * (
            0 if count or numbered else rng.choice([2, 4, 12])
        )
        tiles = [Tile(centre, across, texts.pick(rng, bag)) for centre, across in places]
        tiles, sides = draw(rng, picture, make, tiles, fingers=not count)
        if numbered:
            return Scene(lit(rng, picture, SIZE), [], [(tile.centre, tile.across) for tile in tiles if tile.letter])
        return Scene(
            lit(rng, picture, SIZE), tiles, [(place, SIZE + 0j) for place in (grid if layout == "board" else sides)]
        )


def tile_fonts(fonts: list[Font]) -> Fonts:
    """Upright, sturdy and mostly without serifs, as the letters on tiles are."""
    upright = [font for font in fonts if not font.slanted and font.plain and font.cased]
    sturdy = [font for font in upright if not re.search("thin|hair|extralight|ultralight", font.path.lower())]
    return Fonts(sturdy, lambda font: 5 if Type(font, 20 / font.cap).set("I").cover.shape[1] <= 6 else 1)


def scattered(rng: Generator, side: int, count: int, overlapping: bool) -> list[tuple[complex, complex]]:
    """Tiles pushed in from all round, each until it nearly touches another."""
    middle, gap, spread = complex(side, side) / 2, rng.choice([0, 0, 0.1, 0.5]), rng.choice([0.15, 9, 9, 9])
    centres, sides = np.zeros(0, complex), np.zeros(0, complex)
    for _ in range(10 * count):
        across = np.exp(1j * rng.normal(0, spread)) * 1j ** rng.integers(4)
        path = middle + np.exp(1j * rng.uniform(0, 7)) * np.arange(0, side * 0.7, SIZE / 12)
        steps = (path[:, None] - centres) / SIZE
        apart = np.maximum(
            *(np.maximum(abs((steps / axis).real), abs((steps / axis).imag)) for axis in (across, sides))
        )
        least = 0.5 + (abs((sides / across).real) + abs((sides / across).imag)) / 2 + gap * rng.uniform(0, 2)
        free = (apart > least * (rng.uniform(0.45, 0.9) if overlapping and rng.random() < 0.3 else 1)).all(1)
        free &= np.maximum(abs((path - middle).real), abs((path - middle).imag)) < side / 2 - 0.8 * SIZE
        if free.any() and len(centres) < count:
            centres, sides = np.append(centres, path[free.argmax()]), np.append(sides, across)
        if len(centres) == count:
            break
    return list(zip(centres.tolist(), (sides * SIZE).tolist(), strict=True))


def laid(rng: Generator, grid: Floats, layout: str, picture: Floats) -> list[tuple[complex, complex]]:
    taken = np.zeros(grid.shape, bool)
    for turn in range(rng.integers(2, 4) if layout == "rack" else rng.integers(4, 14)):
        row, start = int(rng.integers(len(grid))), rng.integers(len(grid) - 1)
        if layout == "rack":
            row, start = 1 + 3 * turn, rng.integers(2)
            top, bottom = (int(grid[row, 0].imag + SIZE * rng.uniform(*ends)) for ends in ((-0.9, -0.1), (0.6, 1.1)))
            picture[top:bottom, SIZE // 4 : -SIZE // 4] = np.linspace(
                rng.uniform(10, 190), rng.uniform(10, 190), bottom - top
            )[:, None]
        (taken.T if turn % 2 and layout != "rack" else taken)[row, start : start + rng.integers(3, 9)] = True
    untidy, turned = rng.uniform(0.005, 0.045), rng.random() < 0.1
    return [
        (
            centre + complex(*rng.normal(0, untidy * SIZE, 2)),
            SIZE * np.exp(1j * rng.normal(0, untidy)) * 1j ** (turned * rng.integers(4)),
        )
        for centre in grid[taken]
    ]


def draw(
    rng: Generator, picture: Floats, make: TileSet, tiles: list[Tile], fingers: bool
) -> tuple[list[Tile], list[complex]]:
    """Shadows, then sides, then faces. Gives the tiles with what is hidden of each, and the places of their sides."""
    camera = complex(*picture.shape) / 2 + complex(*rng.normal(0, 2.5 * SIZE, 2))
    distance = SIZE * rng.uniform(9, 25)
    leans = [(camera - tile.centre) / distance for tile in tiles]
    drops = [lean / max(1, abs(lean) / 0.62) * make.thickness * SIZE for lean in leans]
    frames = [tile.centre + tile.across * (CORNERS.real + 1j * CORNERS.imag * make.aspect**0.5) for tile in tiles]
    shadow, cast = np.zeros_like(picture), complex(*rng.normal(0, 0.55, 2)) * make.thickness * SIZE
    for frame, drop in zip(frames, drops, strict=True):
        hull = cv2.convexHull(pairs(np.concatenate([frame + drop, frame + drop + cast])))
        cv2.fillConvexPoly(shadow, hull.round().astype(np.int32), 1)
    picture *= 1 - cv2.blur(shadow, [int(rng.integers(2, 12))] * 2) * rng.uniform(0.1, 0.7)
    sides, shades = [], rng.uniform(0.5, 1.05, 4)
    for frame, drop in zip(frames, drops, strict=True):
        for start, end in zip(frame, np.roll(frame, -1), strict=True):
            if (drop / (end - start)).imag < -0.02:  # it faces the camera
                letter = texts.pick(rng, list(BAG[:26])) if make.thickness == 1 else ""
                face = np.rot90(make.face(rng, letter)[0], int(rng.integers(4))) if letter else make.rim * make.ground
                shade = shades[int(np.angle(end - start) // (np.pi / 2))]
                paste(picture, (face * shade).astype(np.float32), make.outline, start, end - start, drop)
                sides.append((start + end + drop) / 2)
    owner, areas = np.zeros_like(picture), []
    for number, (tile, frame) in enumerate(zip(tiles, frames, strict=True), 1):
        face, cover = make.face(rng, tile.letter)
        place = frame[0], frame[1] - frame[0], frame[3] - frame[0]
        paste(picture, face * 0.55, make.outline * 0.6, place[0] + cast / 8, *place[1:])  # parts it from a tile beneath
        paste(picture, face, make.outline, *place)
        mask = cover > 0.3 if tile.letter else make.outline > 0.5
        areas.append(mask.mean() * abs(place[1]) * abs(place[2]))
        paste(owner, mask * np.float32(number), make.outline, *place, flags=cv2.INTER_NEAREST)
    if fingers and rng.random() < 0.12:
        knuckle, tip = rng.integers(len(picture), size=(2, 2)).tolist()
        for layer, shade in ((picture, rng.uniform(50, 200)), (owner, 0)):
            cv2.line(layer, knuckle, tip, shade, int(0.9 * SIZE))
    shown = np.bincount(owner.round().astype(int).ravel(), minlength=len(tiles) + 1)[1:]
    return [
        replace(tile, hidden=1 - seen / max(1, area)) for tile, seen, area in zip(tiles, shown, areas, strict=True)
    ], sides


def paste(
    picture: Floats,
    face: Floats,
    alpha: Floats,
    corner: complex,
    across: complex,
    down: complex,
    flags: int = cv2.INTER_LINEAR,
) -> None:
    """Lay a face on the parallelogram that has this corner and these sides."""
    left, top, width, height = cv2.boundingRect(pairs(corner + np.array([0, across, down, across + down])))
    left, top = max(0, left), max(0, top)
    place = picture[top : top + height + 1, left : left + width + 1]
    if place.size:
        origin = corner - complex(left, top) + (across + down) / FACE / 2
        matrix = pairs(np.array([across / FACE, down / FACE, origin])).T
        warped = cv2.warpAffine(face, matrix, place.shape[::-1], flags=flags, borderMode=cv2.BORDER_REPLICATE)
        cover = cv2.warpAffine(alpha, matrix, place.shape[::-1], flags=flags)
        place += (warped - place) * (cover.round() if flags == cv2.INTER_NEAREST else cover)
