"""Pictures for tests, drawn with Pillow alone and so unlike the scenes that the models learnt from."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

SEGMENTS = dict(enumerate(["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]))
BARS = {"a": (8, 0, 42, 8), "b": (42, 6, 50, 44), "c": (42, 48, 50, 86), "d": (8, 84, 42, 92)}
BARS |= {"e": (0, 48, 8, 86), "f": (0, 6, 8, 44), "g": (8, 42, 42, 50)}


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def font(size):
    return ImageFont.load_default(size)


def tiles(placed, size=(800, 600), side=60):
    """`placed` holds each tile's letter, x, y and angle. An empty letter lies face down."""
    table = Image.fromarray(np.random.default_rng(0).normal(80, 4, size[::-1]).astype(np.uint8))
    for letter, x, y, angle in placed:
        tile = Image.new("LA", (2 * side, 2 * side))
        draw = ImageDraw.Draw(tile)
        draw.rounded_rectangle((side / 2, side / 2, 1.5 * side, 1.5 * side), side / 9, (230, 255), (150, 255), 2)
        draw.text((side, side), letter.replace("Ä", "A"), (20, 255), font(0.7 * side), "mm", stroke_width=1)
        for dot in (-0.1, 0.1) if letter == "Ä" else ():
            draw.circle((side * (1 + dot), 0.63 * side), side / 20, (20, 255))
        tile = tile.rotate(angle, Image.Resampling.BICUBIC)
        table.paste(tile.convert("L"), (round(x - side), round(y - side)), tile.getchannel("A"))
    return table.filter(ImageFilter.GaussianBlur(0.7))


def loose(letters, seed=0):
    rng = np.random.default_rng(seed)
    return [
        (
            letter,
            150 + 125 * (n % 5) + rng.uniform(-15, 15),
            130 + 115 * (n // 5) + rng.uniform(-12, 12),
            rng.uniform(0, 360),
        )
        for n, letter in enumerate(letters)
    ]


def laid(rows):
    return [(c, 200 + 64 * x, 150 + 64 * y, 0) for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."]


def display(*numbers, unit="", size=(800, 600), left=220):
    """An LCD with a row of segments for each number."""
    photo = Image.new("L", size, 70)
    draw = ImageDraw.Draw(photo)
    draw.rectangle((left - 50, 120, left + 440, 170 + 125 * len(numbers)), 175)
    for row, number in enumerate(numbers):
        x, y = left, 160 + 125 * row
        for character in number:
            if character == ".":
                draw.rectangle((x - 13, y + 83, x - 4, y + 92), 30)
                x += 4
                continue
            for name in "g" if character == "-" else SEGMENTS[int(character)]:
                draw.rounded_rectangle(np.add(BARS[name], (x, y, x, y)).tolist(), 3, 30)
            x += 70
        draw.text((x + 5, y + 92), unit, 30, font(44), "ls")
    return photo.filter(ImageFilter.GaussianBlur(1))


def page(placed, size=(700, 400), text_size=18):
    """`placed` holds each text with its x and y."""
    paper = Image.new("L", size, 255)
    for text, x, y in placed:
        ImageDraw.Draw(paper).text((x, y), text, 0, font(text_size))
    return paper


def column(lines, x=30, y=30, step=28):
    return [(line, x, y + step * number) for number, line in enumerate(lines)]


def dots(cells, rings=False, pitch=30):
    """Flat braille, cropped close."""
    paper = Image.new("L", (round(pitch * (2.5 * len(cells) - 0.3)), round(3.2 * pitch)), 225)
    for number, cell in enumerate(cells):
        for dot in (dot for dot in range(6) if ord(cell) >> dot & 1):
            place = pitch * (0.6 + 2.5 * number + dot // 3), pitch * (0.6 + dot % 3)
            ImageDraw.Draw(paper).circle(place, 0.27 * pitch, None if rings else 40, 40, 3)
    return paper
