"""From generated photographs to print, through the Python API."""

import io
import shutil
import subprocess

import cv2
import numpy as np
import pytest
from drawing import dots
from drawing import page as printed
from PIL import Image
from rapidfuzz.distance import Levenshtein

import reader
from reader.braille import sides
from reader.braille.perspective import to_page
from reader.braille.spotter import spot
from reader.vision.arrays import pairs
from reader.vision.spots import Spots
from reader.vision.warps import rotation, transformed
from training.braille.example import TEXT, page, uncontracted
from training.clutter import clutter, smooth_noise

OTHER = """\
Next morning the wind had turned
and the harbour was full of gulls.
Nobody could put out to sea, so
they mended the nets on the quay
and told each other old stories
until the rain came down again."""
FRONT, BACK = uncontracted(TEXT), uncontracted(OTHER)


def read(grey, **options):
    return reader.read(cv2.imencode(".png", np.ascontiguousarray(grey))[1].tobytes(), kind="braille", **options)


def lines(text):
    return [line.strip() for line in text.splitlines() if line]


def test_the_example_is_read_in_two_paragraphs(example):
    reading = reader.read(example, kind="braille")
    first, second = TEXT.lstrip().split("\n  ")
    assert reading.text == f"{first}\n\n{second}"
    assert reading.sure


@pytest.mark.parametrize("back", ["", BACK])
def test_the_unspoilt_pages_of_these_tests_are_sure(back):
    assert read(page(FRONT, back)).doubts == ()


@pytest.mark.parametrize("degrees", [7, 45, 90, 180, 200, 270])
def test_a_two_sided_page_is_read_whichever_way_up_it_lies(degrees):
    photo = Image.fromarray(page(FRONT, BACK)).rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=60)
    assert lines(read(np.asarray(photo)).text) == lines(TEXT)


@pytest.mark.parametrize("light", np.linspace(0, 2 * np.pi, 6, endpoint=False))
def test_the_front_is_read_under_light_from_any_side(light):
    assert lines(read(page(FRONT, BACK, light)).text) == lines(TEXT)


@pytest.mark.parametrize(("scale", "border"), [(0.7, 0), (4, 0), (1, 1200)])
def test_the_scale_is_found(scale, border):
    photo = cv2.resize(page(FRONT), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    assert lines(read(np.pad(photo, border, constant_values=70)).text) == lines(TEXT)


@pytest.mark.parametrize("light", [-1.6, 0.2, 1.6])
def test_the_back_of_a_sheet_is_never_passed_off_as_the_front(light):
    reading = read(page("", BACK, light))
    assert (reading.text, reading.sure) == ("", False)
    assert "Turn it over" in reading.doubts[0]


def test_a_short_front_is_preferred_to_a_full_back():
    assert read(page(uncontracted("The second chapter"), BACK)).text == "The second chapter"


def test_the_back_can_be_asked_for():
    photo = page(FRONT, BACK)
    assert lines(read(photo, side="back").text) == lines(OTHER)
    both = read(photo, side="both")
    assert lines(both.text) == lines(TEXT) + lines(OTHER)
    assert [line.side for line in both.lines] == ["front"] * 10 + ["back"] * 6


def test_boxes_lie_on_the_cells_of_a_turned_picture():
    photo = page(BACK)
    left, top, right, bottom = read(np.rot90(photo)).lines[0].symbols[0].box
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((90, photo.shape[1] - 90), abs=3)
    assert (right - left, bottom - top) == pytest.approx((33, 22), abs=4)


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(("edge", "part"), [("bottom", np.s_[:330]), ("right", np.s_[:, :600])])
def test_a_page_that_is_cut_off_is_not_sure_and_the_doubt_says_where(edge, part, turns):
    reading = read(np.rot90(page(FRONT)[part], turns))
    assert reading.text
    assert f"The {edge} of the page may be cut off. Move the camera back." in reading.doubts


@pytest.mark.parametrize("row", range(320, 364, 6))
def test_a_cut_through_a_line_or_between_two_is_not_sure(row):
    assert not read(page(FRONT)[:row]).sure


@pytest.mark.parametrize("column", range(590, 620, 4))
def test_a_cut_through_a_column_of_cells_or_between_two_is_not_sure(column):
    assert not read(page(FRONT, seed=3)[:, :column]).sure


def test_a_page_under_a_hand_is_not_sure():
    photo = page(FRONT)
    cv2.line(photo, (420, 300), (560, 600), int(0.7 * photo.mean()), 110, cv2.LINE_AA)
    assert any("covered" in doubt for doubt in read(photo).doubts)


def test_a_page_with_a_deep_shadow_across_it_is_not_sure():
    photo = page(FRONT)
    photo[200:330] = np.random.default_rng(0).integers(8, 16, photo[200:330].shape)
    assert any("dark" in doubt for doubt in read(photo).doubts)


def test_a_page_that_is_half_out_of_focus_is_not_sure():
    photo = page(FRONT, BACK)
    photo[335:] = cv2.GaussianBlur(photo, (0, 0), 8)[335:]
    assert not read(photo).sure


def test_a_line_that_is_half_under_another_sheet_is_not_sure():
    photo = page(FRONT)
    photo[315:] = np.median(photo[300:330])
    assert any("covered" in doubt for doubt in read(photo).doubts)


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("degrees", [0, 5])
def test_an_open_book_is_read_page_by_page(degrees, turns):
    left, right = (
        np.asarray(Image.fromarray(page(side)).rotate(angle, Image.Resampling.BICUBIC, fillcolor=160))[:400]
        for side, angle in (("\n".join(FRONT.splitlines()[:6]), -degrees), (BACK, degrees))
    )
    reading = read(np.rot90(np.hstack([left, right]), turns))
    # Two of its 330 cells may be misread, but no word can be out of place.
    assert Levenshtein.distance("\n".join(lines(reading.text)), "\n".join(lines(TEXT)[:6] + lines(OTHER))) <= 2


def test_two_columns_that_fit_on_one_sheet_are_not_sure():
    photo = page(uncontracted("green apples\nbrown bread\nfresh butter\nsweet honey"))
    assert any("Two columns" in doubt for doubt in read(np.hstack([photo, photo])).doubts)


@pytest.mark.parametrize(
    "corners", [[(230, 60), (830, 60), (1040, 470), (20, 470)], [(30, 30), (760, 150), (760, 520), (30, 690)]]
)
def test_a_page_is_read_from_a_steep_angle(corners):
    photo = page(FRONT, BACK)
    flat = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)] * np.array(photo.shape[::-1]))
    matrix = cv2.getPerspectiveTransform(flat, np.float32(corners))
    reading = read(cv2.warpPerspective(photo, matrix, (1060, 720), flags=cv2.INTER_CUBIC, borderValue=70))
    assert lines(reading.text) == lines(TEXT)
    left, top, right, bottom = reading.lines[1].symbols[0].box
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx(transformed(np.array([90, 134]), matrix), abs=4)


@pytest.mark.parametrize("seed", range(8))
def test_cells_in_any_perspective_are_made_alike(seed):
    rng = np.random.default_rng(seed)
    centres = np.stack(np.meshgrid(np.arange(30) * 22.0, np.arange(20) * 36.0), -1).reshape(-1, 2) - (320, 340)
    ones = np.ones(len(centres))
    flat = Spots(centres, np.outer(ones, (18, 27)), 0 * ones, ones, np.outer(ones, [9] * 6))
    camera = np.diag([*rng.uniform(0.8, 1.2, 2), 1]) + np.outer([0, 0, 1], [*rng.uniform(-3e-4, 3e-4, 2), 0])
    corners = transformed(flat.corners(), rotation(rng.uniform(-0.2, 0.2)) @ camera) @ (1, 1j)
    along, down = corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0]
    sizes = np.stack([abs(along), (down / along).imag * abs(along)], 1)
    seen = Spots(pairs(corners.mean(1)), sizes, np.angle(along), ones, flat.logits)
    mended = transformed(pairs(corners).reshape(-1, 4, 2), to_page(seen, 9.0))
    assert np.linalg.norm(mended[:, 1] - mended[:, 0], axis=1) == pytest.approx(18 * ones, rel=0.08)
    assert np.linalg.norm(mended[:, 3] - mended[:, 0], axis=1) == pytest.approx(27 * ones, rel=0.08)


def test_the_hyphens_before_a_print_page_number_are_left_out_of_the_text_and_kept_in_the_cells():
    first, second = BACK.splitlines()[:2]
    photo = page("\n".join([first, "⠤" * 26 + "⠼⠁⠉", second, *BACK.splitlines()[2:]]))
    assert lines(read(photo).text)[:3] == [lines(OTHER)[0], "13", lines(OTHER)[1]]
    assert "⠤" * 26 in read(photo, form="unicode").text


@pytest.mark.parametrize("word", ["danger", "no"])
def test_a_word_between_rows_of_hyphens_is_kept(word):
    assert f" {word} " in read(page(f"{BACK}\n{'⠤' * 12}{uncontracted(f' {word} ')}{'⠤' * 12}")).text


def test_a_last_word_on_the_facing_page_follows_the_full_one():
    full, last = page(FRONT), page(uncontracted("the end"))
    reading = read(np.hstack([full, np.pad(last, ((0, len(full) - len(last)), (250, 0)), "median")]))
    assert lines(reading.text) == [*lines(TEXT), "the end"]


@pytest.mark.parametrize("lost", range(20, 110, 12))
def test_a_close_up_that_is_cut_through_its_last_cells_is_not_sure(lost):
    reading = read(np.pad(dots(uncontracted("meeting room 206")), ((0, 0), (32, 0)), "edge")[:, :-lost])
    assert "The right of the page may be cut off. Move the camera back." in reading.doubts


def test_a_close_up_with_room_at_its_ends_is_sure():
    reading = read(np.pad(dots(uncontracted("meeting room 206")), ((0, 0), (32, 32)), "edge"))
    assert (reading.text, reading.doubts) == ("meeting room 206", ())


def test_one_long_line_near_the_edge_does_not_make_a_page_doubtful():
    photo = page(FRONT.replace("⠲", "") + "\n" + uncontracted("and the last line is the longest of them all"))
    assert read(photo[:, :-66]).doubts == ()


def test_a_doubt_names_its_cause():
    photo = page(FRONT, BACK)
    grain = np.random.default_rng(0).normal(0, 2, photo.shape)
    spoilt = {
        "blurred": cv2.GaussianBlur(photo, (0, 0), 2.8),
        "flat": (150 + (photo - photo.mean()) * 3.2 / photo[70:330, 70:600].std() * 0.5 + grain).astype(np.uint8),
        "far away": cv2.resize(
            cv2.add(photo, 8 * grain, dtype=cv2.CV_8U), None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA
        ),
    }
    for cause, picture in spoilt.items():
        assert any(cause in doubt for doubt in read(picture).doubts), cause


@pytest.mark.parametrize("rings", [False, True])
@pytest.mark.parametrize("word", ["h", "z", "exit", "platform", "room 12"])
def test_drawn_dots_that_fill_the_picture_are_read(word, rings):
    assert read(np.asarray(dots(uncontracted(word), rings)), form="unicode").text == uncontracted(word)


@pytest.mark.parametrize("turns", range(4))
def test_a_close_up_is_read_at_any_quarter_turn(turns):
    assert read(np.rot90(dots(uncontracted("emergency exit only")), turns)).text == "emergency exit only"


def test_a_short_text_that_reads_both_ways_up_is_offered_both_ways():
    reading = read(np.asarray(dots(uncontracted("wrw"))), grade="1")
    assert (reading.text, reading.sure) == ("wrw", False)
    assert "The text may be upside down. The other way up it reads: rwr" in reading.doubts


def test_a_word_in_print_is_no_braille():
    assert read(np.asarray(printed([("Room 100", 4, 2)], (150, 40), 32))).lines == ()


@pytest.mark.parametrize("blur", [2.5, 3.5, 5])
def test_a_blurred_page_is_right_or_not_sure(blur):
    reading = read(cv2.GaussianBlur(page(FRONT, BACK), (0, 0), blur))
    assert not reading.sure or lines(reading.text) == lines(TEXT)


@pytest.mark.parametrize("seed", range(8))
def test_paper_without_braille_gives_no_cells(seed):
    rng = np.random.default_rng(seed)
    paper = (190 + 4 * smooth_noise(rng, (700, 900), 3 + seed)).astype(np.uint8)
    reading = read(clutter(rng, clutter(rng, paper)))
    assert reading.lines == ()
    assert reading.doubts[0].startswith("No braille found")


@pytest.mark.parametrize("shape", [(1, 1), (1, 30_000), (30_000, 3), (15, 17)])
def test_odd_shapes_give_no_cells(shape):
    assert read(np.random.default_rng(0).integers(0, 255, shape, np.uint8)).lines == ()


@pytest.mark.skipif(not shutil.which("lou_translate"), reason="needs liblouis to contract the text")
@pytest.mark.parametrize("table", ["en-ueb-g2.ctb", "en-us-g2.ctb"])
def test_a_contracted_page_is_read_from_photo_to_print(table):
    cells = subprocess.check_output(["lou_translate", f"unicode.dis,{table}"], input=OTHER, encoding="utf-8")
    assert len(cells) < 0.85 * len(BACK)
    assert read(page(cells.replace(" ", "\u2800"))).text == OTHER


def test_cells_that_a_second_look_does_not_find_are_given_as_doubtful(monkeypatch):
    def blind_when_turned(sheet, sign, turned=False):
        spots = spot(sheet, sign)
        return spots[np.full(len(spots), not turned)]

    monkeypatch.setattr(sides, "spot", blind_when_turned)
    monkeypatch.setattr(sides, "CERTAIN", 1.0)
    reading = read(page(FRONT))
    assert lines(reading.text) == lines(TEXT)
    assert any("cells may be wrong" in doubt for doubt in reading.doubts)


def test_cells_can_be_had_in_any_language():
    photo = page(uncontracted("Hello there,\nroom 12."))
    assert read(photo, form="unicode", language="xx").text == "⠠⠓⠑⠇⠇⠕⠀⠞⠓⠑⠗⠑⠂\n⠗⠕⠕⠍⠀⠼⠁⠃⠲"
    assert read(photo, form="brf").text == ",HELLO THERE1\nROOM #AB4"


def test_a_file_of_several_pages_is_not_read_as_one():
    file = io.BytesIO()
    Image.fromarray(page(FRONT)).save(file, "TIFF", save_all=True, append_images=[Image.fromarray(page(BACK))])
    pages = list(reader.read_pages(file.getvalue(), kind="braille"))
    assert [(reading.page, lines(reading.text)) for reading in pages] == [(1, lines(TEXT)), (2, lines(OTHER))]
    with pytest.raises(reader.UsageError, match="2 pages"):
        reader.read(file.getvalue(), kind="braille")


@pytest.mark.parametrize(
    "wrong", [{"kind": "runes"}, {"side": "top"}, {"grade": 2}, {"language": None}, {"colour": "red"}]
)
def test_a_wrong_option_is_named(example, wrong):
    with pytest.raises(reader.UsageError, match=next(iter(wrong))):
        reader.read(example, **{"kind": "braille"} | wrong)
