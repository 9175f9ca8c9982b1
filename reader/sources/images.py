"""Picture files, as phones and scanners save them."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps, ImageStat, UnidentifiedImageError

from reader.errors import InputError
from reader.sources.picture import Picture, first_decoded, in_mode, usual_scale

MOST_PIXELS = 250_000_000  # above the 200 megapixels of the largest phone cameras
FORMATS = ["JPEG", "PNG", "TIFF", "BMP", "GIF", "PPM", "WEBP", "AVIF", "JPEG2000"]  # none of them starts a program
SIDEWAYS = (5, 6, 7, 8)  # EXIF orientations that swap width and height

# Pillow refuses at twice this figure, before it decodes.
Image.MAX_IMAGE_PIXELS = MOST_PIXELS // 2


def image_pages(source: str, data: Path | bytes, heif: bool) -> Iterator[Picture]:
    formats = FORMATS
    if heif:
        import pillow_heif

        pillow_heif.register_heif_opener()
        formats = ["AVIF", "HEIF"]

    @contextmanager
    def opened(frame: int) -> Iterator[Image.Image]:
        file = data if isinstance(data, Path) else io.BytesIO(data)
        with decoding(source), Image.open(file, formats=formats) as image:
            if frame:
                image.seek(frame)
            yield image

    def render(frame: int, mode: str, scale: float) -> Image.Image:
        with opened(frame) as image:
            return in_mode(upright(image, mode, scale), mode)

    with opened(0) as image:
        pages = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1  # other frames are previews or motion
    for frame in range(pages):
        with opened(frame) as image:
            # Pillow gives a TIFF's size already turned.
            sideways = image.format != "TIFF" and image.getexif().get(ExifTags.Base.Orientation) in SIDEWAYS
            size = (image.height, image.width) if sideways else image.size
            first = upright(image, "L", usual_scale(size))
            picture = first_decoded(source, frame + 1, pages, size, partial(render, frame), first)
        del image, first  # or they would be held at full size while the picture is read
        yield picture


def upright(image: Image.Image, mode: str, scale: float) -> Image.Image:
    """Decode as a viewer would. Only a JPEG heeds `mode`, and is decoded smaller where `scale` allows."""
    image.draft(mode, (max(1, round(image.width * scale)), max(1, round(image.height * scale))))
    ImageOps.exif_transpose(image, in_place=True)
    return flattened(image)


@contextmanager
def decoding(source: str) -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError as error:
        raise InputError(f"{source} is too large: the limit is {MOST_PIXELS // 10**6} megapixels.") from error
    except UnidentifiedImageError as error:
        raise InputError(f"{source} is not a picture, or its start is damaged.") from error
    except (OSError, SyntaxError, ValueError, TypeError, EOFError, RuntimeError, IndexError, struct.error) as error:
        raise InputError(f"{source} is cut off or damaged: copy it again.") from error


def flattened(image: Image.Image) -> Image.Image:
    """Eight bits deep, and on a background that contrasts with the ink where it was transparent."""
    if image.mode.startswith(("I", "F")):
        values = np.asarray(image, np.float32)
        return Image.fromarray((values * (255 / (values.max() or 1))).clip(0, 255).astype(np.uint8))
    if image.mode == "LAB":
        return image.getchannel("L")
    if not image.has_transparency_data:
        return image
    image = image.convert("RGBA")
    alpha = image.getchannel("A")
    light_ink = alpha.getbbox() and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 127
    return Image.alpha_composite(Image.new("RGBA", image.size, "black" if light_ink else "white"), image)
