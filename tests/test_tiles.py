import json
from dataclasses import replace

import numpy as np
import pytest
from drawing import laid, loose, page, png, tiles
from PIL import Image

import reader
from reader.tiles import tiles as finds
from reader.tiles.grid import find_grid
from reader.vision.spots import Spots

HAND = "AEEGILNORSTUDHK"
GRID = ("ZONE.", "E..A.", "BARTH", "R..S.", "A....")


def read(image, **options):
    return reader.read(png(image), "tiles", **options)


@pytest.mark.parametrize("zoom", [0.4, 1, 4])
def test_loose_tiles_are_read_at_any_angle_and_distance(zoom):
    hand = read(tiles(loose(HAND)).resize((int(800 * zoom), int(600 * zoom))))
    assert (hand.letters, hand.rows, hand.sure) == ("".join(sorted(HAND)), (), True)
    assert hand.text == "15 tiles: A D E E G H I K L N O R S T U"


def test_each_tile_has_its_place_and_box():
    hand = read(tiles([("Q", 150, 120, 20), ("B", 650, 480, 100), ("K", 400, 300, 200)]))
    assert {tile.text: tile.place for tile in hand.tiles} == {"Q": "top left", "B": "bottom right", "K": "middle"}
    assert np.reshape(hand.tiles[0].box, (2, 2)).mean(0) == pytest.approx((650, 480), abs=6)


def test_tiles_that_lie_face_down_are_counted():
    hand = read(tiles(loose([*"CART", "", "", *"ES"])))
    assert (hand.letters, hand.blank_tiles) == ("ACERST", 2)
    assert "Blank or face down: 2 more." in hand.text


def test_a_tile_at_the_edge_makes_the_hand_not_sure():
    hand = read(tiles([*loose(HAND), ("B", 795, 245, 0)]))
    assert any("at the right is cut by the picture's edge" in doubt for doubt in hand.doubts)


def test_a_half_covered_tile_makes_the_hand_not_sure():
    hand = read(tiles([*loose("HANDSOMELY"), ("B", 150, 450, 0), ("T", 182, 460, 15)]))
    assert any("bottom left" in doubt for doubt in hand.doubts)


def test_a_clear_accent_is_reported_and_not_dropped():
    picture = tiles(loose("TÄHDET"))
    assert read(picture, language="fi").sure
    english = read(picture)
    assert english.letters == "DEHTTÄ"
    assert "--language" in english.doubts[0]


@pytest.mark.parametrize("turn", [0, 37, 90, 200])
def test_a_grid_is_read_as_rows_whichever_way_it_lies(turn):
    hand = read(tiles(laid(GRID)).rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor=80))
    assert (hand.rows, hand.across, hand.down) == (GRID, ("ZONE", "BARTH"), ("ZEBRA", "EATS"))
    assert hand.unknown_words == ("BARTH",)


@pytest.mark.parametrize("seed", range(20))
def test_squares_are_found_in_perspective(seed):
    rng = np.random.default_rng(seed)
    taken = rng.random((10, 10)) < 0.25
    taken[4], taken[:, 6] = True, True
    squares = np.argwhere(taken) @ (1j, 1)
    tilt, turn = complex(*rng.normal(0, 0.01, 2)), 40 * np.exp(1j * rng.uniform(0, 7))

    def seen(places):
        return turn * places / (1 + ((places - 5 - 5j) * tilt).real)

    centres, sides = seen(squares + rng.normal(0, 0.03, len(squares))), seen(squares + 0.47) - seen(squares - 0.47)
    sizes, angles = abs(sides)[:, None].repeat(2, 1), np.angle(sides**4) / 4
    grid = find_grid(Spots(np.column_stack([centres.real, centres.imag]), sizes, angles, sizes[:, 0], sizes))
    assert len(grid.members) == (abs(squares[:, None] - squares) == 1).any(1).sum()
    found, true = grid.squares - grid.squares[0], squares[grid.members] - squares[grid.members[0]]
    assert any(np.allclose(found * 1j**quarters, true) for quarters in range(4))


def test_a_photo_becomes_a_crossword_without_numba(cli, tmp_path):
    tiles(loose(HAND)).save(tmp_path / "hand.jpg")
    done = cli("read", "tiles", "hand.jpg", "--solve", "--json", "--annotate", "seen.png", PYTHONPROFILEIMPORTTIME="1")
    solution = json.loads(done.stdout)["solution"]
    assert (done.returncode, solution["solved"]) == (0, True)
    assert sorted("".join(solution["rows"]).replace(".", "")) == sorted(HAND)
    assert "numba" not in done.stderr
    assert Image.open(tmp_path / "seen.png").size == (800, 600)


@pytest.mark.parametrize("form", [(), ("--json",), ("--details",)])
def test_the_rows_that_are_read_can_be_kept_by_the_solver(cli, tmp_path, form):
    tiles(laid(["CAT", "..O", "..P"])).save(tmp_path / "grid.jpg")
    (tmp_path / "grid.txt").write_text(cli("read", "tiles", "grid.jpg", *form).stdout)
    solution = json.loads(cli("solve", "S", "--keep", "grid.txt", "--json").stdout)
    assert solution["solved"]
    assert not solution["moved"]


def test_solving_builds_on_a_crossword_that_is_already_laid(cli, tmp_path):
    tiles([*laid(["HEART", "....O", "....P"]), ("S", 200, 480, 40)]).save(tmp_path / "grid.jpg")
    solution = json.loads(cli("read", "tiles", "grid.jpg", "--solve", "--json").stdout)["solution"]
    assert (solution["solved"], len(solution["steps"]), solution["moved"]) == (True, 1, [])


def test_printed_letters_are_no_tiles(cli, tmp_path):
    page([("OPEN DAILY", 60, 120)], text_size=70).save(tmp_path / "sign.png")
    done = cli("read", "tiles", "sign.png", "--solve")
    assert (done.returncode, done.stdout) == (4, "")
    assert done.stderr.startswith("No tiles found")


def test_finds_that_are_all_faint_are_no_hand(monkeypatch):
    def faint(found):
        return replace(found, spots=replace(found.spots, presence=np.full(len(found), 0.3)))

    monkeypatch.setattr(finds, "of_one_set", faint)
    hand = read(tiles(loose(HAND)))
    assert hand.letters == ""
    assert hand.doubts[0].startswith("No tiles found")
