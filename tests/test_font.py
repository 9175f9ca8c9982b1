import itertools

import cv2
import numpy as np
import pytest
from drawing import column, font, page, png
from PIL import Image, ImageDraw, ImageOps
from rapidfuzz.distance import Levenshtein

import reader
from reader.font.layout import Cell, paragraphs_of
from reader.font.only import Only
from reader.vision.finder import overlaps
from reader.vision.slots import Slot, slots_in
from reader.vision.strips import Band

LINES = [
    "Invoice 20417 was paid on 3 March.",
    "The balance is $1,284.50 (overdue).",
    "Write to help@example.org today.",
]
LEFT = [
    "The first column starts here and",
    "runs down the left of the page",
    "for several lines of plain text",
    "before the reader moves across.",
]
RIGHT = [
    "The second column comes after",
    "the first has ended, and never",
    "mixes its words with the other",
    "one that stands there beside it.",
]


def read(image, **options):
    return reader.read(png(image), "font", **options)


def right_or_one_slip_doubted(reading):
    """This font's spaces are very narrow, and the models have not seen it."""
    return Levenshtein.distance(reading.text, "\n".join(LINES)) <= (0 if reading.sure else 1)


@pytest.fixture(scope="module")
def font_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("fonts") / ".fonts" / "drawn.ttf"
    path.parent.mkdir()
    path.write_bytes(font(10).font_bytes)
    return path


@pytest.mark.parametrize("size", [14, 18, 34])
@pytest.mark.parametrize("dark", [False, True])
def test_lines_are_read_in_order(size, dark):
    picture = page(column(LINES, step=1.6 * size), text_size=size)
    assert right_or_one_slip_doubted(read(ImageOps.invert(picture) if dark else picture))


@pytest.mark.parametrize("turn", [7, 90, 180, 270])
def test_a_page_is_read_at_any_quarter_turn_and_askew(turn):
    picture = page(column(LINES)).rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    assert right_or_one_slip_doubted(read(picture))


def test_columns_are_read_one_after_the_other_under_their_heading():
    heading = "A heading that runs across the top of both the columns below"
    picture = page([(heading, 30, 20), *column(LEFT, y=70), *column(RIGHT, x=350, y=70)])
    assert read(picture).text == "\n\n".join([heading, "\n".join(LEFT), "\n".join(RIGHT)])


def test_a_table_has_tabs_between_its_cells_and_keeps_empty_ones():
    rows = [
        ("Item", "Count", "Price"),
        ("Green tea", "24", "3.75"),
        ("Bread", "", "2.45"),
        ("Sweet pears", "357", "8.29"),
    ]
    placed = [(cell, 30 + 180 * x, 30 + 32 * y) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    assert read(page(placed)).text == "\n".join(map("\t".join, rows))


def test_a_gap_starts_a_paragraph():
    assert read(page(column(LEFT) + column(RIGHT, y=175))).text == "\n".join([*LEFT, "", *RIGHT])


@pytest.mark.parametrize("seed", range(20))
def test_the_layout_keeps_every_cell_once(seed):
    rng = np.random.default_rng(seed)
    places = zip(rng.choice([0, 200, 420], 40), rng.uniform(10, 190, 40), rng.integers(25, size=40), strict=True)
    cells = [
        Cell(index, left, left + width, 16.0 * row, 10, 4, True) for index, (left, width, row) in enumerate(places)
    ]
    placed = [cell.index for paragraph in paragraphs_of(cells) for row in paragraph for cell in row if cell]
    assert sorted(placed) == list(range(40))


@pytest.mark.parametrize("seed", range(10))
def test_slots_give_each_text_the_sum_of_its_paths(seed):
    frames = np.random.default_rng(seed).dirichlet([3, 3, 3], 3)
    expected = {}
    for path in itertools.product(range(3), repeat=3):
        text = "".join(" ab"[code] for code, _ in itertools.groupby(path)).replace(" ", "")
        expected[text] = expected.get(text, 0) + frames[range(3), path].prod()
    (slot,) = slots_in(frames[None], "ab")
    assert slot.chances == pytest.approx({text: expected[text] for text in slot.chances}, abs=1e-3)
    assert slot.text == max(expected, key=expected.get)


def test_only_digits_reads_a_lone_glyph():
    for digit in "0123456789":
        assert read(page([(digit, 3, -2)], size=(14, 14), text_size=14), only="digits").text == digit


def test_only_never_changes_an_amount():
    assert read(page(column(["-1,204.50", "(35%)"])), only="digits").text == "-1,204.50\n(35%)"
    only = Only.parse("digits")
    assert only.settled(Slot({"O": 0.99, "0": 0.01}, 0, 1)).text == "0"
    assert only.settled(Slot({"K": 0.9, "": 0.05, ".": 0.05}, 0, 1)).text == "K"


def test_a_clear_glyph_from_outside_the_set_is_kept_and_doubted():
    reading = read(page(column(["45K27"])), only="digits")
    assert (reading.text, reading.doubts) == ("45K27", ("Line 1: 45K27 has K, outside --only.",))


def test_look_alikes_that_nothing_settles_are_named():
    reading = read(page(column([LINES[0], "Key: xIlIlz7Il"]), text_size=13))
    assert any(doubt.startswith("Line 2:") for doubt in reading.doubts)


def test_a_named_font_settles_look_alikes(font_file):
    lines = [*LINES, "Codes O0O0-0OO0 and 5S8B-2Z6G"]
    assert read(page(column(lines), text_size=13), font=font_file).text == "\n".join(lines)


def test_a_picture_in_another_font_is_read_as_without_the_option(font_file):
    picture = page(column(LINES), text_size=20)
    leaning = picture.transform(
        picture.size, Image.Transform.AFFINE, (1, 0.25, -25, 0, 1, 0), Image.Resampling.BICUBIC, fillcolor=255
    )
    assert read(leaning, font=font_file).text == read(leaning).text == "\n".join(LINES)


def test_fonts_are_found_by_name_and_wrong_ones_refused(cli, tmp_path, font_file):
    page(column(LINES)).save(tmp_path / "snip.png")
    home = {"HOME": str(font_file.parent.parent)}
    assert cli("read", "font", "snip.png", "--font", "aileron", **home).stdout.splitlines() == LINES
    unknown = cli("read", "font", "snip.png", "--font", "Ailerun", **home)
    assert (unknown.returncode, "nearest names are Aileron" in unknown.stderr) == (6, True)
    refused = cli("read", "font", "snip.png", "--font", "snip.png")
    assert (refused.returncode, refused.stderr) == (5, "snip.png is not a font, or it is damaged.\n")


def test_an_empty_page_has_no_text(cli, tmp_path):
    page([]).save(tmp_path / "empty.png")
    done = cli("read", "font", "empty.png")
    assert (done.returncode, done.stdout, done.stderr.startswith("No text found")) == (4, "", True)


def test_a_minus_in_a_cell_of_its_own_is_kept():
    placed = [*column(["Opening balance", "Card payment", "Closing balance"]), ("-", 275, 58)]
    text = read(page(placed + column(["120.00", "42.00", "78.00"], x=310))).text
    assert text.splitlines()[1].replace(" ", "").replace("\t", "") == "Cardpayment-42.00"


def test_text_that_differs_only_in_hue_is_read():
    picture = page(column(LINES[:1])).convert("RGB")
    draw = ImageDraw.Draw(picture)
    draw.rectangle((20, 90, 300, 135), (0, 130, 0))
    draw.text((30, 100), "Overdue since March", (255, 0, 0), font(20))
    assert read(picture).text.split("\n")[-1] == "Overdue since March"


def test_a_line_that_runs_out_of_the_picture_is_not_sure():
    reading = read(page([("Total 1234567890", 200, 120)], size=(470, 300), text_size=40))
    assert any("right of the text may be cut off" in doubt for doubt in reading.doubts)


def test_only_takes_ranges():
    assert Only.parse("A-C0-2-").characters == set("ABC012-")


@pytest.mark.parametrize("sag", [-14, 18])
def test_lines_on_a_curved_page_are_read(sag):
    text = [
        "The parcel came on Monday, and nobody was at home to",
        "take it in, so it went back to the depot in Leeds.",
    ]
    paper = np.asarray(page(column(text, y=60), (560, 200)))
    rows, columns = np.indices(paper.shape, np.float32)
    bent = cv2.remap(paper, columns, rows + sag * 2 * ((columns - 260) / 230) ** 2, cv2.INTER_CUBIC, borderValue=255)
    assert reader.read(png(Image.fromarray(bent)), "font").text == "\n".join(text)


def test_a_short_sloping_line_does_not_overlap_the_long_one_above_it():
    above, short = Band(198 + 1473j, 1502 + 1473j, 18), Band(198 + 1509j, 342 + 1505j, 18)
    assert overlaps([above], short) == pytest.approx([0])
    assert overlaps([above], short.moved(-34j)) > 0.85


@pytest.mark.parametrize("seed", range(8))
def test_a_curve_stays_in_place_when_its_band_is_flipped_or_cut(seed):
    rng = np.random.default_rng(seed)
    band = Band(complex(*rng.normal(0, 50, 2)), complex(*rng.normal(300, 50, 2)), 20)
    shares = np.linspace(0, 1, 50)
    points = band.at(shares) + 1j * band.along * rng.uniform(10, 40) * (shares - 0.5) ** 2 * 4
    bent = band.through(points)
    assert bent.path(shares) == pytest.approx(points, abs=0.3)
    assert bent.flipped().path(shares) == pytest.approx(points[::-1], abs=0.3)
    assert bent.part(0.2, 0.7).path(shares) == pytest.approx(bent.path(0.2 + shares / 2), abs=0.3)
