"""Geometry: reading order, warps and the decoding of maps."""

import cv2
import numpy as np
import pytest

from reader.braille.arrange import arrange, paragraph_numbers, seen_as
from reader.braille.cells import BLANK, CELLS, HALF_TURN, LEFT_RIGHT, TOP_BOTTOM, rearranged, to_brf
from reader.sources.frames import picture_of
from reader.vision import network
from reader.vision.contrast import local_contrast
from reader.vision.neighbours import nearest, strongest
from reader.vision.spots import Spots, decode
from reader.vision.warps import View, resized, scaled, straightened

SEEDS = range(25)


def spots_of(lines, bend=lambda x, y: (x, y), step=22.0):
    places = [(x, y, CELLS.index(cell)) for y, line in enumerate(lines) for x, cell in enumerate(line) if cell != BLANK]
    x, y, bits = np.array(places).T
    centres = np.stack(bend(x * step, y * 36.0), 1)
    ahead = np.stack(bend(x * step + 1, y * 36.0), 1) - centres
    logits = 10.0 * (bits[:, None] >> np.arange(6) & 1) - 5
    return Spots(centres, np.tile([18.0, 27.0], (len(x), 1)), np.arctan2(*ahead.T[::-1]), np.ones(len(x)), logits)


def random_lines(rng):
    def line():
        words = ("".join(rng.choice(list(CELLS[1:]), rng.integers(1, 8))) for _ in range(8))
        return "".join(word + BLANK * rng.choice([1, 1, 1, 1, 7]) for word in words)[: rng.integers(8, 33)]

    return [line() for _ in range(rng.integers(8, 26))]


def single_spaced(lines):
    return [BLANK.join(filter(None, line.split(BLANK))) for line in lines]


@pytest.mark.parametrize("seed", SEEDS)
def test_lines_and_spaces_survive_slant_perspective_and_a_curved_spine(seed):
    rng = np.random.default_rng(seed)
    slope, curl, tilt = rng.uniform(-0.15, 0.15), rng.uniform(-40, 40), rng.uniform(-1.5e-4, 1.5e-4)

    def bend(x, y):
        spine = np.exp(-x / 200)
        return (x + 40 * spine) / (1 + tilt * y), (y + slope * x + curl * spine * (1 - y / 450)) / (1 + tilt * x)

    lines = random_lines(rng)
    spots = spots_of(lines, bend, step=rng.uniform(21, 30))
    spots.centres[:] += rng.normal(0, 0.5, spots.centres.shape)
    assert arrange(spots[rng.permutation(len(spots))]).lines == single_spaced(lines)


@pytest.mark.parametrize("order", [LEFT_RIGHT, TOP_BOTTOM, HALF_TURN])
def test_a_page_seen_in_a_mirror_or_upside_down_can_be_put_back(order):
    lines = single_spaced(random_lines(np.random.default_rng(1)))
    seen = seen_as(spots_of(lines), order)
    assert arrange(seen).lines != lines
    assert arrange(seen_as(seen, order)).lines == lines


def test_cells_turn_into_their_known_images():
    assert [rearranged("⠑⠗⠼", order) for order in (LEFT_RIGHT, TOP_BOTTOM, HALF_TURN)] == ["⠊⠺⠧", "⠔⠗⠹", "⠢⠺⠏"]


def test_brf_is_north_american_braille_ascii():
    assert to_brf("⠠⠓⠊⠀⠼⠁⠚⠲⠿⠮⠯⠳⠐\n⠸⠵") == ',HI #AJ4=!&\\"\n_Z'
    assert len(set(to_brf(CELLS))) == 64


def test_single_letters_keep_their_spaces():
    assert arrange(spots_of(["⠁⠀⠃⠀⠉⠀⠙"])).lines == ["⠁⠀⠃⠀⠉⠀⠙"]


def test_an_indent_or_an_empty_line_begins_a_paragraph():
    lines = ["⠀⠀⠁⠃⠉", "⠁⠃⠉⠙⠑", "⠁⠃", "⠀⠀⠁⠃⠉", "⠁⠃⠉⠙", "", "⠁⠃⠉", "⠁⠃⠉"]
    assert paragraph_numbers(arrange(spots_of(lines))) == [1, 1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize("slant", [-0.2, 0.2])
def test_a_slanting_margin_is_no_indent(slant):
    lines = ["⠁⠃⠉⠙⠑"] * 4 + ["⠀⠀⠁⠃⠉"] + ["⠁⠃⠉⠙⠑"] * 4
    assert paragraph_numbers(arrange(spots_of(lines, lambda x, y: (x + slant * y, y)))) == [1] * 4 + [2] * 5


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mark_in_a_scaled_and_turned_view_maps_back_to_where_it_was(seed):
    rng = np.random.default_rng(seed)
    width, height = rng.integers(200, 500, 2).tolist()
    mark = rng.uniform(0.2, 0.8, 2) * (width, height)
    y, x = np.mgrid[:height, :width]
    grey = (255 * np.exp(-((x - mark[0]) ** 2 + (y - mark[1]) ** 2) / 72)).astype(np.uint8)
    picture = picture_of("mark", np.dstack([grey] * 3))
    view = straightened(scaled(picture, rng.uniform(0.2, 1.5)), rng.uniform(-4, 4), mark[None], 40)
    found = [np.average(axis, weights=view.grey) for axis in np.indices(view.grey.shape)[::-1]]
    assert view.in_picture(np.array(found)) == pytest.approx(mark, abs=0.7)


def test_neighbouring_hot_places_give_one_symbol_where_they_point():
    maps = np.zeros((8, 6, 9), np.float32)
    maps[0], maps[5] = -9, 1
    maps[:3, 2, 3], maps[:3, 2, 4], maps[:3, 4, 7] = (4, 0.5, 0.25), (2, -0.5, 0.25), (1, 0, 0)
    assert decode(maps, 0.5).centres == pytest.approx(np.array([(28, 18), (56, 32)]))
    assert len(decode(maps, 0.999)) == 0


@pytest.mark.parametrize("seed", SEEDS)
def test_the_nearest_symbol_is_found_among_thousands(seed):
    rng = np.random.default_rng(seed)
    points, among = rng.uniform(0, 900, (700, 2)), rng.uniform(0, 900, (1500, 2))
    apart = np.linalg.norm(points[:, None] - among, axis=2)
    indices, distances = nearest(points, among, 12)
    within = apart.min(1) <= 12
    assert (indices[within] == apart.argmin(1)[within]).all()
    assert distances == pytest.approx(np.where(within, apart.min(1), np.inf))


@pytest.mark.parametrize("seed", SEEDS)
def test_of_two_finds_of_one_symbol_the_better_is_kept_all_over_a_page(seed):
    rng = np.random.default_rng(seed)
    cells = np.argwhere(np.ones((30, 30))) * 40.0
    scores = rng.uniform(0.1, 1, (2, 900))
    centres = np.vstack([cells, cells + rng.uniform(-5, 5, cells.shape)])
    kept = strongest(centres, np.full((1800, 2), 24.0), scores.ravel(), 0.18)
    assert sorted(kept) == sorted(np.arange(900) + 900 * scores.argmax(0))


@pytest.mark.parametrize("width", [31, 77, 100, 150, 199])
def test_shrinking_skips_over_no_thin_stroke(width):
    for column in range(140, 150):
        grey = np.zeros((50, 301), np.uint8)
        grey[:, column] = 255
        assert resized(grey, (width, 20))[10].sum() == pytest.approx(255 * width / 301, rel=0.4)


def test_the_scale_of_a_view_in_perspective_is_that_of_its_middle():
    view = View(np.zeros((200, 300), np.uint8), np.array([[2, 0.1, 50], [0, 2, 90], [0.001, 0.002, 1]]))
    middle, right, down = view.in_picture(np.array([(150, 100), (150.01, 100), (150, 100.01)]))
    assert view.scale == pytest.approx(0.01 / np.linalg.det([right - middle, down - middle]) ** 0.5, rel=1e-3)


def test_a_large_picture_that_is_taken_in_parts_shows_no_seams(example, monkeypatch):
    plane = local_contrast(np.tile(cv2.imread(str(example), cv2.IMREAD_GRAYSCALE), (3, 1)))
    whole = decode(network.network("braille-spotter").maps(plane, (1, 0, -1)), 0.5)
    monkeypatch.setattr(network, "MOST_PIXELS", plane.size // 3 - 1)
    parted = decode(network.network("braille-spotter").maps(plane, (1, 0, -1)), 0.5)
    indices, distances = nearest(parted.centres, whole.centres, 1)
    assert len(parted) == len(whole) > 700
    assert np.isfinite(distances).all()
    assert ((parted.logits > 0) == (whole.logits[indices] > 0)).all()
