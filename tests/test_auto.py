import pytest
from drawing import dots, page, png, tiles

import reader


@pytest.mark.parametrize(
    ("file", "start"),
    [
        ("braille.jpg", "The lighthouse"),
        ("digits.jpg", "72.4"),
        ("tiles.jpg", "12 tiles: A E E"),
        ("font.png", "Order"),
    ],
)
def test_the_kind_is_worked_out_and_named(cli, example, file, start):
    done = cli("read", example.with_name(file))
    assert (done.returncode, done.stderr) == (0, f"Kind: {file.partition('.')[0]}.\n")
    assert done.stdout.startswith(start)


def test_an_empty_picture_is_of_no_kind():
    reading = reader.read(png(page([])))
    assert (reading.kind, reading.lines, reading.sure) == ("auto", (), False)


@pytest.mark.parametrize("cells", ["⠞⠕⠊⠇⠑⠞", "⠑⠭⠊⠞", "⠗⠕⠕⠍"])
def test_rings_of_drawn_braille_are_not_taken_for_zeros(cells):
    reading = reader.read(png(dots(cells, rings=True)))
    assert (reading.kind, reading.braille) == ("braille", cells)


@pytest.mark.parametrize("text", ["$15", "50%", "3.5 kg"])
def test_a_printed_amount_keeps_its_sign_or_unit(text):
    assert reader.read(png(page([(text, 30, 20)], (220, 90), 40))).text == text


def test_tiles_from_close_by_are_not_taken_for_digits():
    row = tiles([(letter, 250 + 75 * place, 300, 8 * place) for place, letter in enumerate("BOILS")])
    reading = reader.read(png(row.crop((190, 220, 610, 380)).resize((1260, 480))))
    assert (reading.kind, reading.spelling) == ("tiles", "BILOS")
