"""A video with the readings drawn on it, for a sighted helper."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np

from reader.errors import OutputError
from reader.output.annotate import VIDEO_ENDING, Annotator, annotated
from reader.reading import Reading
from reader.sources.picture import Picture
from reader.sources.video import LOOKS_A_SECOND


class Film:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._writer = cv2.VideoWriter()
        self._size = 0, 0
        self._written = 0

    def add(self, time: float, picture: Picture, reading: Reading) -> None:
        """The frame is repeated or left out, so that the film keeps time."""
        due = round(time * LOOKS_A_SECOND) + 1
        if due <= self._written:
            return
        drawing = annotated(picture, reading)
        if not self._written:
            self._size, codec = drawing.size, cv2.VideoWriter.fourcc(*"mp4v")
            if not self._writer.open(str(self._path), cv2.CAP_FFMPEG, codec, LOOKS_A_SECOND, self._size):
                raise OutputError("The annotated video cannot be written: this OpenCV cannot encode it.")
        colour = cv2.cvtColor(np.asarray(drawing.resize(self._size)), cv2.COLOR_RGB2BGR)
        for _ in range(due - self._written):
            self._writer.write(colour)
        self._written = due

    def close(self) -> None:
        self._writer.release()


@contextmanager
def filming(annotator: Annotator, source: str) -> Iterator[Film]:
    """The film is kept however the reading ends, Ctrl-C included."""
    # OpenCV writes only to a name, replaces whatever has it, and reports no errors. So it gets a name of its own.
    with annotator.new_file(source, "", VIDEO_ENDING) as file, tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"film{VIDEO_ENDING}")
        film = Film(path)
        try:
            yield film
        finally:
            film.close()
            if path.exists():
                with path.open("rb") as finished:
                    shutil.copyfileobj(finished, file)
            else:
                file.close()
                Path(file.name).unlink()
