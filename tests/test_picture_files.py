"""Pictures as people really save them."""

import io

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

from reader import InputError
from reader.sources.files import pages_of

T = Image.Transpose
SCENE = Image.fromarray(np.add.outer(np.arange(60) * 3, np.arange(80)).astype(np.uint8))
pillow_heif.register_heif_opener()


def saved(image, form, **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def assert_is_the_scene(data):
    (picture,) = pages_of("file", data)
    assert picture.size == SCENE.size
    assert np.abs(picture.grey(1).astype(int) - np.asarray(SCENE)).mean() < 3


@pytest.mark.parametrize("form", ["JPEG", "PNG", "TIFF", "WEBP", "HEIF", "AVIF"])
@pytest.mark.parametrize(("tag", "stored"), [(2, T.FLIP_LEFT_RIGHT), (3, T.ROTATE_180), (6, T.ROTATE_90)])
def test_a_picture_is_turned_as_a_viewer_turns_it(form, tag, stored):
    exif = Image.Exif()
    exif[0x0112] = tag
    assert_is_the_scene(saved(SCENE.transpose(stored).convert("RGB"), form, exif=exif.tobytes()))


def test_deep_cmyk_and_transparent_pictures_look_the_same():
    ink = Image.new("RGBA", SCENE.size)
    ink.putalpha(ImageOps.invert(SCENE))
    assert_is_the_scene(saved(ink, "PNG"))
    assert_is_the_scene(saved(SCENE.convert("RGB").convert("CMYK"), "JPEG"))
    assert_is_the_scene(saved(Image.fromarray(np.asarray(SCENE).astype(np.uint16) * 257), "PNG"))


def test_each_page_of_a_pdf_is_a_picture():
    data = saved(SCENE, "PDF", resolution=300, save_all=True, append_images=[SCENE.transpose(T.ROTATE_90)])
    assert [(page.page, page.size) for page in pages_of("file", data)] == [(1, (80, 60)), (2, (60, 80))]


@pytest.mark.parametrize("form", ["JPEG", "PNG", "TIFF", "WEBP", "HEIF", "AVIF", "BMP", "GIF", "PDF"])
@pytest.mark.parametrize("share", [0.02, 0.5, 0.9])
def test_a_half_copied_file_is_refused_by_name(form, share):
    data = saved(Image.effect_noise((200, 200), 60).convert("RGB"), form)
    with pytest.raises(InputError, match=r"^photo .*damaged"):
        list(pages_of("photo", data[: int(len(data) * share)]))


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "GIF", "JPEG2000", "PDF"])
def test_a_file_whose_room_was_set_aside_and_half_filled_is_refused(form):
    data = saved(Image.effect_noise((200, 200), 60).convert("RGB"), form)
    with pytest.raises(InputError, match=r"^photo .*damaged"):
        list(pages_of("photo", data[: len(data) // 2].ljust(len(data), b"\0")))


@pytest.mark.parametrize("form", ["BMP", "TIFF", "PPM"])
def test_an_uncompressed_copy_that_stopped_is_refused_but_a_black_end_is_not(form):
    noise = Image.effect_noise((200, 200), 20).convert("RGB")
    data = saved(noise, form)
    with pytest.raises(InputError, match=r"^photo .*damaged"):
        list(pages_of("photo", data[:65536].ljust(len(data), b"\0")))
    (picture,) = pages_of("photo", saved(ImageOps.expand(noise, (0, 50), "black"), form))
    assert picture.size == (200, 300)


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "BMP", "TIFF"])
@pytest.mark.parametrize("quality", range(90, 94))
def test_a_whole_file_that_a_camera_has_padded_is_read(form, quality):
    assert_is_the_scene(saved(SCENE, form, **{"quality": quality} if form == "WEBP" else {}) + bytes(9000))


@pytest.mark.parametrize("form", ["PNG", "WEBP", "HEIF", "PDF"])
def test_a_small_colour_copy_needs_no_second_decoding(form, tmp_path):
    (tmp_path / "red").write_bytes(saved(Image.new("RGB", (80, 60), "red"), form, resolution=300))
    (picture,) = pages_of(str(tmp_path / "red"))
    (tmp_path / "red").unlink()
    assert picture.rgb(0.5).getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=4)


def test_an_enormous_picture_is_refused_before_it_is_decoded():
    with pytest.raises(InputError, match="250 megapixels"):
        list(pages_of("photo", b"P5 60000 60000 255 "))
