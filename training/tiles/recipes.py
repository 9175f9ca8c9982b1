"""The two tile models: a spotter that finds tiles, and a classifier that reads one face."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from reader.tiles import faces
from reader.vision.arrays import Grey, pairs
from reader.vision.contrast import broad_contrast
from reader.vision.network import network
from reader.vision.spots import decode
from training import texts
from training.camera import photograph
from training.fonts import usable
from training.networks import CropNetwork, MapNetwork, Shape
from training.pool import pooled
from training.recipe import Recipe, Sample
from training.spotting import spot_losses, spot_targets
from training.surfaces import Surfaces
from training.tiles.photos import boxed_scenes, empty_scenes, scored_faces
from training.tiles.scenes import LAYOUTS, SIZE, Scene, Workshop, tile_fonts

CROP = 160  # pixels
SMALLEST, BEST, LARGEST = 13.0, 26.0, 58.0  # pixels to a tile's side, as the spotter learns them
FALSE_FIND = 0.01  # presence
LOST = 0.7  # a tile with more than this hidden is not to be found


def scenes(
    data: Path, rng: Generator, uses: int, prepared: Callable[[Scene], Scene] = lambda scene: scene
) -> Iterator[Scene]:
    workshop = Workshop(tile_fonts(usable(data)), Surfaces.for_training(data), scored_faces(data))
    boxed, empty = list(map(prepared, boxed_scenes(data))), list(map(prepared, empty_scenes(data)))
    generated = pooled(rng, lambda: prepared(workshop.scene(rng, texts.pick(rng, LAYOUTS))), uses)
    while True:
        chance = rng.random()
        yield texts.pick(rng, boxed) if chance < 0.08 else texts.pick(rng, empty) if chance < 0.18 else next(generated)


def squashing(rng: Generator) -> complex:
    """A view from the side moves a point z to z + this * conjugate(z)."""
    return rng.choice([rng.uniform(0, 0.06), rng.uniform(0, 0.2)]) * np.exp(1j * rng.uniform(0, 7))


def spotter_samples(data: Path, rng: Generator) -> Iterator[Sample]:
    for scene in scenes(data, rng, uses=12):
        size = np.exp(rng.triangular(*np.log([SMALLEST - 2, BEST, LARGEST + 10])))
        turn = size / SIZE * np.exp(1j * (rng.uniform(0, 7) if rng.random() < 0.6 else rng.normal(0, 0.05)))
        turn *= 1j ** rng.integers(4)
        squash = squashing(rng)
        middle = complex(*(rng.uniform(0.3, 0.7, 2) * scene.grey.shape[::-1]))

        def moved(step: complex, turn: complex = turn, squash: complex = squash) -> complex:
            return turn * (step + squash * np.conj(step))

        origin = complex(CROP, CROP) / 2 - moved(middle)
        source = cv2.GaussianBlur(scene.grey, (0, 0), 0.35 * SIZE / size) if size < 0.75 * SIZE else scene.grey
        matrix = pairs(np.array([moved(1), moved(1j), origin])).T
        shade = int(scene.grey[0].mean())
        grey = photograph(rng, cv2.warpAffine(source, matrix, (CROP, CROP), borderValue=shade), 0.6)
        # Past the picture's edge the plane is zero, and a tile that reaches in from there is still to be found.
        margin = int(rng.integers(8, 40)) * (rng.random() < 0.3)
        side = rng.integers(4)
        part = slice(0, CROP - margin) if side % 2 else slice(margin, CROP)
        kept = (part, slice(None)) if side < 2 else (slice(None), part)
        plane = np.zeros((CROP, CROP), np.float32)
        plane[kept] = broad_contrast(grey[kept])
        tiles = [tile for tile in scene.tiles if tile.hidden < LOST]
        centres = pairs(np.array([origin + moved(tile.centre) for tile in tiles], complex))
        sides = np.array([moved(tile.across) for tile in tiles], complex)
        downs = np.array([moved(1j * tile.across) for tile in tiles], complex)
        depth = centres[:, int(side < 2)] if side % 2 == 0 else CROP - centres[:, int(side < 2)]
        seen = depth > margin - 0.2 * size
        sizes = np.sqrt(abs(sides * downs))[:, None].repeat(2, 1)
        # A square looks the same after a quarter turn, so its angle is doubled once more than a line's.
        targets = spot_targets(plane.shape, centres[seen], sizes[seen], 2 * np.angle(sides - 1j * downs)[seen], False)
        del targets["symbol"]
        yield {"picture": plane[None]} | targets


def with_false_finds(scene: Scene) -> Scene:
    """Adds to the decoys whatever the trained spotter takes for a tile, however faintly."""
    decoys = list(scene.decoys[:: 1 + len(scene.decoys) // 20])
    for zoom in (0.7, 0.35):
        plane = broad_contrast(cv2.resize(scene.grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
        spots = decode(network("tile-spotter").maps(plane), FALSE_FIND)
        sides = spots.sizes[:, 0] * np.exp(0.5j * spots.angles)
        for centre, side in zip(spots.centres @ (1, 1j) / zoom, sides / zoom, strict=True):
            decoys += [(centre, side)] * 3 * all(abs(tile.centre - centre) > 0.6 * SIZE for tile in scene.tiles)
    return replace(scene, decoys=decoys)


def face_samples(data: Path, rng: Generator) -> Iterator[Sample]:
    for scene in scenes(data, rng, 130, with_false_finds):
        allowed, covered = np.zeros(faces.COVERED, np.float32), 0.0
        quarters, across = int(rng.integers(4)), SIZE + 0j
        if scene.tiles and rng.random() < 0.8:
            tile = texts.pick(rng, scene.tiles)
            if tile.hidden > LOST:
                continue
            centre, across, covered = tile.centre, tile.across, float(np.clip((tile.hidden - 0.1) / 0.12, 0, 1))
            first = 4 * faces.LETTERS.index(tile.letter)
            if tile.hidden > 0.35:
                allowed[: faces.NO_TILE] = 1
            elif not tile.letter:
                allowed[faces.BLANK] = 1
            else:
                allowed[first + quarters if tile.turn_known else slice(first, first + 4)] = 1
        else:
            centre = complex(*(rng.uniform(0.1, 0.9, 2) * scene.grey.shape[::-1]))
            if scene.decoys and rng.random() < 0.85:
                centre, across = texts.pick(rng, scene.decoys)
            else:
                across *= np.exp(complex(rng.normal(0, 0.3), rng.uniform(0, 7) * (rng.random() < 0.5)))
            if any(abs(tile.centre - centre) < 0.45 * SIZE for tile in scene.tiles):
                continue
            allowed[faces.NO_TILE] = 1
        across *= (-1j) ** quarters * np.exp(complex(rng.normal(0, 0.07), rng.normal(0, rng.choice([0.05, 0.14]))))
        squash, centre = squashing(rng), centre + complex(*rng.normal(0, 0.04 * SIZE, 2))
        crop = faces.face_crop(
            scene.grey, pairs(np.array([centre]))[0], across * (1 + squash), 1j * across * (1 - squash)
        )
        if rng.random() < 0.05:  # the picture's edge runs through it
            crop = cut_off(crop, int(rng.integers(18, 34)), 90 * (rng.integers(4) + rng.choice([0, rng.random()])))
            if not allowed[faces.NO_TILE]:
                allowed[: faces.NO_TILE], covered = 1, 1.0
        if rng.random() < 0.35:  # from far away
            small = cv2.resize(crop, [int(rng.integers(21, 42))] * 2, interpolation=cv2.INTER_AREA)
            crop = cv2.resize(photograph(rng, small, 0.5), crop.shape)
        else:
            crop = photograph(rng, crop, 0.8)
        yield {
            "picture": faces.standardised(crop)[None],
            "allowed": allowed,
            "covered": np.array([covered], np.float32),
        }


def cut_off(crop: Grey, edge: int, degrees: float) -> Grey:
    """With only so many columns left, counted along a turned axis, and the last of them drawn out."""
    matrix = cv2.getRotationMatrix2D((faces.SIDE / 2, faces.SIDE / 2), degrees, 1)
    turned = cv2.warpAffine(crop, matrix, crop.shape, borderMode=cv2.BORDER_REPLICATE)[:, :edge]
    return cv2.warpAffine(
        turned, matrix, crop.shape, flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )


def face_losses(maps: Tensor, batch: dict[str, Tensor]) -> dict[str, Tensor]:
    logits, covered = torch.tensor_split(maps.flatten(1), [faces.COVERED], 1)
    right = torch.logsumexp(logits.log_softmax(1) - 1e4 * (1 - batch["allowed"]), 1)
    return {"face": -right.mean(), "covered": functional.binary_cross_entropy_with_logits(covered, batch["covered"])}


SPOTTER = Recipe(
    "tile-spotter",
    partial(MapNetwork, Shape(1, (16, 24, 48, 64), (1, 1, 2, 1), 7)),
    spotter_samples,
    spot_losses,
    {"smallest": SMALLEST, "best": BEST, "largest": LARGEST},
    batch=24,
    steps=4_400,
)
FACE = Recipe(
    "tile-face",
    partial(CropNetwork, faces.SIDE, faces.COVERED + 1),
    face_samples,
    face_losses,
    {},
    batch=192,
    steps=7_200,
)
