import pytest
from drawing import page, png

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
