"""Targets and losses for a spotter's heat, offset, size and angle maps, as reader.vision.spots decodes them."""

import numpy as np
from torch import Tensor
from torch.nn import functional

from reader.vision.arrays import Floats, Ints
from reader.vision.network import STRIDE
from reader.vision.spots import SIZE_UNIT
from training.recipe import Sample

HOT = 0.72 * STRIDE  # pixels from a centre; half a map square's diagonal, so that every symbol has a hot place
NEAR = 1.05 * STRIDE  # between HOT and this, the heat is free but the other maps must be right
AROUND = 1.7 * STRIDE  # no other symbol is hot this close to a centre, even where labels are incomplete


def nearest_symbol(shape: tuple[int, ...], centres: Floats) -> tuple[Ints, Floats]:
    """For each place on the map, the nearest centre's index (-1 if none is about) and the step to it."""
    places = np.stack(np.meshgrid(np.arange(0, shape[1], STRIDE), np.arange(0, shape[0], STRIDE)), -1)
    about = np.flatnonzero((np.abs(centres - places.mean((0, 1))) < 0.7 * np.array(shape[::-1])).all(1))
    steps = np.vstack([centres[about], [-1e3, -1e3]]) @ (1, 1j) - (places @ (1, 1j))[..., None]
    best = np.abs(steps).argmin(2)
    step = np.take_along_axis(steps, best[..., None], 2)[..., 0]
    return np.append(about, -1)[best], np.stack([step.real, step.imag])


def spot_targets(shape: tuple[int, ...], centres: Floats, sizes: Floats, angles: Floats, partial: bool) -> Sample:
    """The maps to learn, and under "symbol" each place's index into the arguments."""
    index, offsets = nearest_symbol(shape, centres)
    distance = np.linalg.norm(offsets, axis=0)
    # A symbol that the crop cuts is neither to be found nor to be denied.
    whole = np.append(((centres > 0.4 * sizes) & (centres < shape[::-1] - 0.4 * sizes)).all(1), False)[index]
    size = np.vstack([sizes, [1, 1]])[index].transpose(2, 0, 1)
    angle = np.append(angles, 0)[index]
    hot, near = (distance < HOT) & whole, (distance < NEAR) & whole
    cold = np.where(distance < AROUND, (distance >= NEAR) & whole, not partial)
    targets = {
        "heat": hot[None],
        "counts": (hot | cold)[None],
        "near": np.where(hot, 1, 0.25 * near)[None],
        "geometry": np.stack([*offsets / STRIDE, *np.log(size / SIZE_UNIT), np.cos(2 * angle), np.sin(2 * angle)]),
    }
    return {"symbol": index} | {name: values.astype(np.float32) for name, values in targets.items()}


def masked_mean(losses: Tensor, mask: Tensor) -> Tensor:
    """Summed over channels, averaged over places with the mask as their weights."""
    return (losses * mask).sum() / mask.sum().clamp(min=1)


def heat_loss(maps: Tensor, batch: dict[str, Tensor], fewest: int) -> Tensor:
    """For each hot place. A batch counts as having at least `fewest`, so that an empty one does not outweigh others."""
    heat = functional.binary_cross_entropy_with_logits(maps[:, :1], batch["heat"], batch["counts"], reduction="sum")
    return heat / batch["heat"].sum().clamp(min=fewest)


def spot_losses(maps: Tensor, batch: dict[str, Tensor]) -> dict[str, Tensor]:
    geometry = functional.smooth_l1_loss(maps[:, 1:7], batch["geometry"], reduction="none", beta=0.15)
    return {"heat": heat_loss(maps, batch, 50), "geometry": 0.5 * masked_mean(geometry, batch["near"])}
