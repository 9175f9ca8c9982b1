"""Packing lines into strips, and the recognisers' loss, as reader.vision.recogniser decodes their output."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from reader.vision.alphabet import ALPHABET
from reader.vision.arrays import Grey
from reader.vision.recogniser import TRAITS
from reader.vision.strips import FRAME, STEP, normalised, strip
from training.networks import LineNetwork
from training.recipe import Recipe, Sample

WIDTH = 768  # pixels to a strip
MOST_LINES, MOST_CHARACTERS = 32, 96  # to a strip, and to a line
LENGTHS = (0, 36, 90, WIDTH)  # frames


@dataclass(frozen=True)
class Piece:
    line: Grey
    text: str
    upright: bool = True  # if not, only that is to be learnt
    display: bool = False


def recogniser(
    name: str,
    pieces: Callable[[Path, Generator], Iterator[Piece]],
    rows: int,
    cap: float,
    steps: int,
    alphabet: str = ALPHABET,
    widths: tuple[int, ...] = (32, 64, 96, 192),
    depth: int = 0,
    reaches: tuple[int, ...] = (1, 2, 5, 1),
) -> Recipe:
    return Recipe(
        name,
        partial(LineNetwork, rows, STEP // FRAME * (TRAITS + 1 + len(alphabet)), widths, depth, reaches),
        lambda data, rng: packed(pieces(data, rng), alphabet),
        line_losses,
        {"alphabet": alphabet, "rows": rows, "cap": cap},
        batch=12,
        steps=steps,
    )


def packed(pieces: Iterator[Piece], alphabet: str) -> Iterator[Sample]:
    waiting: list[Piece] = []
    while True:
        while len(waiting) < MOST_LINES:
            if (piece := next(pieces)).line.shape[1] <= WIDTH - 2 * STEP and len(piece.text) <= MOST_CHARACTERS:
                waiting.append(piece)
        room, chosen, left = WIDTH - STEP, [], []
        for piece in waiting:
            if piece.line.shape[1] + STEP <= room:
                room -= piece.line.shape[1] + STEP
                chosen.append(piece)
            else:
                left.append(piece)
        waiting = left
        row, frames = strip([normalised(piece.line) for piece in chosen], WIDTH)
        facts, codes = np.zeros((MOST_LINES, 5), int), np.zeros((MOST_LINES, MOST_CHARACTERS), int)
        for index, (piece, span) in enumerate(zip(chosen, frames, strict=True)):
            facts[index] = span.start, span.stop - span.start, len(piece.text), piece.upright, piece.display
            codes[index, : len(piece.text)] = [alphabet.index(character) + 1 for character in piece.text]
        yield {"picture": row[None], "facts": facts, "codes": codes}


def line_losses(maps: Tensor, batch: dict[str, Tensor]) -> dict[str, Tensor]:
    traits, classes = torch.tensor_split(maps[:, :, 0].mT.reshape(-1, maps.shape[1] * FRAME // STEP), [TRAITS], 1)
    classes, lengths = classes.log_softmax(1), batch["facts"][..., 1]
    losses = {"text": maps.new_zeros(()), "traits": maps.new_zeros(())}
    for shortest, longest in pairwise(LENGTHS):  # lines of like length go together, so that little is padding
        strips, slots = ((lengths > shortest) & (lengths <= longest)).nonzero(as_tuple=True)
        if not len(strips):
            continue
        start, length, count, upright, display = batch["facts"][strips, slots].T
        steps = torch.arange(int(length.max()), device=maps.device)[:, None]
        inside = steps < length
        places = strips * (WIDTH // FRAME) + start + steps * inside
        frames = classes.index_select(0, places.flatten()).view(*places.shape, -1)
        text = functional.ctc_loss(frames, batch["codes"][strips, slots], length, count, 0, "none", True)
        logits = (traits[places] * inside[..., None]).sum(0) / length[:, None].sqrt() / 4
        truth = torch.stack([upright, display], 1).float()
        wrong = functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")
        losses["text"] += (text * upright).sum()
        losses["traits"] += 0.5 * wrong[count > 0].sum()
    characters = (batch["facts"][..., 2] * batch["facts"][..., 3]).sum()
    return {name: loss / characters for name, loss in losses.items()}
