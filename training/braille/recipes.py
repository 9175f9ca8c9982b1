"""What the braille networks are shown, and what they must answer."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from reader.braille.cells import CELLS, ROWS
from reader.vision.arrays import Flags, Floats
from reader.vision.contrast import local_contrast
from reader.vision.network import STRIDE
from training.braille import closeups
from training.braille.crops import Framing, Sheets, random_view
from training.braille.sheet import Cells, Sheet
from training.camera import denoised
from training.lines.ctc import recogniser
from training.networks import MapNetwork, Shape
from training.obstacles import obscured
from training.recipe import Recipe, Sample
from training.spotting import masked_mean, nearest_symbol, spot_losses, spot_targets

PITCH = 9.0  # pixels between dots in the pictures that the spotter reads
CLOSE = Framing((192, 160), (7.2, 11.2), turn=0.28)
WIDE = Framing((160, 160), (3.3, 18.0), turn=np.pi)
SURVEY_PITCH = 8.0  # pixels; the survey gives the pitch as a logarithm, relative to this
OBSCURED = 0.4  # the share of the survey's samples in which something hides a part
DENOISED = 0.25  # and of those with smooth paper, which it would otherwise take for a blur
TOUCHING = 5  # dot pitches from the writing, within which a cover must be told from blank paper


def spotter_samples(data: Path, rng: Generator) -> Iterator[Sample]:
    sheets = Sheets(data, rng)
    while True:
        view = random_view(rng, *sheets.draw(), CLOSE)
        cells, light = told_light(rng, view)
        picture = local_contrast(view.grey) * np.array([1, *light], np.float32)[:, None, None]
        targets = spot_targets(view.grey.shape, cells.centres, cells.sizes, cells.angles, view.partial)
        dots = np.vstack([cells.dots, np.zeros(6)])[targets.pop("symbol")]
        yield {"picture": picture, "dots": dots.transpose(2, 0, 1).astype(np.float32), **targets}


def told_light(rng: Generator, view: Sheet) -> tuple[Cells, Floats]:
    """A light to tell the spotter, roughly right or reversed or none, and the cells that are raised under it."""
    turn = np.arctan2(view.light[1], view.light[0]) + rng.normal(0, 0.3)
    if not view.light.any():
        turn = rng.uniform(0, 2 * np.pi)
    light = np.array([np.cos(turn), np.sin(turn)])
    if len(view.back) and view.light.any() and rng.random() < 0.15:
        return view.back, -light
    if not len(view.back) and not view.hidden_back and rng.random() < 0.15:
        return view.front, np.zeros(2)
    return view.front, light


def spotter_losses(maps: Tensor, batch: dict[str, Tensor]) -> dict[str, Tensor]:
    dots = functional.binary_cross_entropy_with_logits(maps[:, -6:], batch["dots"], reduction="none")
    return {**spot_losses(maps, batch), "dots": 1.5 * masked_mean(dots, batch["near"])}


def survey_samples(data: Path, rng: Generator) -> Iterator[Sample]:
    sheets = Sheets(data, rng)
    while True:
        view = random_view(rng, *sheets.draw(), WIDE)
        sides = view.front, view.back
        centres = np.vstack([side.centres for side in sides])
        pitches = np.concatenate([*(side.sizes[:, 1] / ROWS for side in sides), [1]])
        angles = np.concatenate([*(side.angles for side in sides), [0]])
        index, offsets = nearest_symbol(view.grey.shape, centres)
        pitch, angle = pitches[index], angles[index]
        present = np.linalg.norm(offsets, axis=0) < 2 * pitch
        grey, lost = denoised(rng, view.grey) if rng.random() < DENOISED else view.grey, np.zeros_like(angle)
        if rng.random() < OBSCURED:
            grey, lost = obscured(rng, grey, float(np.median(pitches)) if len(centres) else SURVEY_PITCH)
            lost = lost[::STRIDE, ::STRIDE]
        gone, seen = present & (lost > 0.8), present & (lost < 0.4)
        # What lies under a cover cannot be known, but that one touches the writing can.
        reach = TOUCHING * float(np.median(pitches[:-1] if len(centres) else 1)) / STRIDE
        hidden = (lost > 0.6) & within(gone, reach / 2)
        lamp = np.full_like(angle, np.arctan2(view.light[1], view.light[0]))
        waves = [wave(turn) for turn in (2 * angle, 4 * angle, lamp, 2 * lamp) for wave in (np.cos, np.sin)]
        sample = {
            "picture": local_contrast(grey)[None],
            "present": seen[None],
            "hidden": hidden[None],
            "telling": np.where(within(seen, reach), hidden | (lost < 0.1), 0.1 * (lost < 0.1))[None],
            # Unlabelled dents are braille too, so on such sheets "nothing here" is only a weak hint.
            "counts": np.where(present, seen | gone, 0.1 if view.hidden_back or view.partial else 1)[None],
            "lit": seen[None] & view.light.any(),
            "values": np.stack([np.log(pitch / SURVEY_PITCH), *waves]),
        }
        yield {name: values.astype(np.float32) for name, values in sample.items()}


def within(places: Flags, reach: float) -> Flags:
    return np.asarray(cv2.distanceTransform((~places).astype(np.uint8), cv2.DIST_L2, 3) <= reach)


def survey_losses(maps: Tensor, batch: dict[str, Tensor]) -> dict[str, Tensor]:
    present = functional.binary_cross_entropy_with_logits(maps[:, :1], batch["present"], batch["counts"])
    hidden = functional.binary_cross_entropy_with_logits(maps[:, -1:], batch["hidden"], batch["telling"])
    errors = functional.smooth_l1_loss(maps[:, 1:-1], batch["values"], reduction="none", beta=0.3)
    return {
        "present": 3 * present,
        "hidden": 14 * hidden,
        "pitch": 4 * masked_mean(errors[:, :1], batch["present"]),
        "angle": 0.6 * masked_mean(errors[:, 1:5], batch["present"]),
        "light": 0.5 * masked_mean(errors[:, 5:], batch["lit"]),
    }


SPOTTER = Recipe(
    "braille-spotter",
    partial(MapNetwork, Shape(3, (16, 32, 64, 96), (1, 1, 2, 2), 13)),
    spotter_samples,
    spotter_losses,
    {"pitch": PITCH},
    batch=24,
    steps=31_500,
)
CLOSEUP = recogniser(
    "braille-closeup",
    closeups.closeup_pieces,
    closeups.STRIP_ROWS,
    closeups.CAP,
    steps=4_000,
    alphabet=" " + CELLS[1:],
    widths=(12, 24, 48, 128),
    reaches=(1, 2, 4, 8, 3, 1),
)
SURVEY = Recipe(
    "braille-survey",
    partial(MapNetwork, Shape(1, (16, 24, 40, 64), (0, 1, 3, 1), 11)),
    survey_samples,
    survey_losses,
    {"pitch": SURVEY_PITCH},
    batch=32,
    steps=28_000,
)
