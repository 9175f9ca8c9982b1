"""A copied picture, or on Windows copied files."""

from collections.abc import Iterator

from PIL import ImageGrab

from reader.errors import InputError, MissingError
from reader.sources.files import Input, inputs
from reader.sources.images import decoding, upright
from reader.sources.picture import first_decoded

NAME = "clipboard"


def copied() -> tuple[Iterator[Input], int]:
    """What is on the clipboard, and how many files that is."""
    with decoding("The copied picture"):
        try:
            content = ImageGrab.grabclipboard()
        except NotImplementedError as error:
            raise MissingError("The clipboard cannot be read: install wl-clipboard, or xclip for X11.") from error
        except ChildProcessError as error:
            raise InputError("The clipboard cannot be reached: run reader on the desktop where you copied.") from error
        if not content:
            raise InputError("The clipboard holds no picture: copy one, or take a screen snip.")
        if isinstance(content, list):
            return inputs(content), len(content)
        image = upright(content, "RGB", 1)
    return iter([first_decoded(NAME, 1, 1, image.size, lambda mode, _: image.convert(mode), image)]), 1
