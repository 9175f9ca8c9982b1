"""Pieces of pages and screens: paragraphs, columns, tables, headings, rules, boxes and icons."""

from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from training import texts
from training.lines.panels import Layer, Panel
from training.lines.printed import Printer
from training.surfaces import Surfaces

SIDE = 288  # pixels


def document(rng: Generator, printer: Printer, surfaces: Surfaces) -> Panel:
    layer, marks = Layer(SIDE, SIDE), np.zeros((SIDE, SIDE), np.float32)
    ground = np.full((SIDE, SIDE), rng.uniform(195, 255), np.float32)
    y = rng.uniform(8, 40)
    while y < SIDE - 15:
        cap = rng.choice([rng.uniform(6.5, 10), rng.uniform(6.5, 10), rng.uniform(9, 20)])
        kind, pitch, top = printer.type(rng, cap), rng.uniform(1.5, 2.6), y
        cap = kind.size * kind.font.cap
        columns, ruled = rng.choice([1, 1, 1, 2, 3, 4]), rng.random() < 0.25
        edges = np.linspace(rng.uniform(4, 40), SIDE - rng.uniform(0, 30), columns + 1)
        for _ in range(rng.integers(1, 9)):
            end = 0.0
            for left, right in pairwise(edges):
                text = texts.line(rng, 50) if columns < 3 or rng.random() < 0.3 else texts.token(rng)
                text = texts.drawn(rng, "0123456789", 1, 2) if rng.random() < 0.08 else text
                ink = kind.set(
                    text, (right - left - cap * rng.uniform(1.5, 3)) * rng.choice([1, 1, rng.uniform(0.1, 1)])
                )
                if left > end + 1.8 * cap or not end:
                    band = layer.write(ink, left, y + cap / 2)
                    end = band.end.real if band else end
                if ruled:
                    corner = round(left - 0.6 * cap), round(y - (pitch - 1) * cap * 0.4)
                    cv2.rectangle(marks, corner, (round(right - 0.6 * cap), round(corner[1] + pitch * cap)), 0.5)
            y += pitch * cap
        if rng.random() < 0.2:
            ground[max(0, round(top - cap / 2)) : round(y - cap / 4), round(edges[0] - 4) :] *= rng.uniform(0.65, 0.95)
        gap = int(rng.uniform(0, 1) ** 2 * 70)
        if gap > 16 and y + gap < SIDE:
            add_graphics(rng, ground[round(y) : round(y) + gap - 6], surfaces)
        y += gap + 0.3 * cap
    cover = np.maximum(layer.cover ** np.float32(rng.uniform(0.7, 1.2)), marks)
    grey = (ground + (rng.uniform(0, 120) - ground) * cover).clip(0, 255).astype(np.uint8)
    return Panel(255 - grey if rng.random() < 0.3 else grey, layer.lines)


def add_graphics(rng: Generator, area: np.ndarray, surfaces: Surfaces) -> None:
    height = len(area)
    for _ in range(rng.integers(0, 5)):
        x, size, shade = int(rng.integers(SIDE - 20)), int(rng.integers(6, height)), rng.uniform(0, 200)
        match rng.integers(5):
            case 0:
                place = area[:size, x : x + size * rng.integers(1, 4)]
                place[:] = cv2.resize(surfaces.photo(rng, (64, 64)), place.shape[::-1], interpolation=cv2.INTER_AREA)
            case 1:
                cv2.rectangle(
                    area, (x, 1), (x + size * int(rng.integers(1, 6)), size), shade, int(rng.choice([-1, 1, 1]))
                )
            case 2:
                cv2.line(area, (0, size), (SIDE, size), shade, int(rng.integers(1, 3)))
            case _:
                points = rng.integers(0, size, (rng.integers(3, 8), 2)) + np.array([x, 0])
                cv2.polylines(area, [points.astype(np.int32)], True, shade, int(rng.integers(1, 3)))
