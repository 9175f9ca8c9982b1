"""From what the user named to pictures and videos: files, folders, and `-` for standard input."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from reader.errors import InputError, unopened
from reader.sources.containers import is_recording
from reader.sources.images import image_pages
from reader.sources.picture import Picture
from reader.sources.unfilled import as_far_as_written, ends_in_zeros

ENDINGS = re.compile(r"\.(jpe?g|jfif|png|hei[cf]|avif|webp|tiff?|bmp|gif|p[bgp]m|jp2|pdf)", re.IGNORECASE)
MOST_PIPED = 500_000_000  # bytes; a pipe has to be held in memory


@dataclass(frozen=True)
class Unreadable:
    source: str
    error: InputError


@dataclass(frozen=True)
class Video:
    source: str
    data: Path | bytes


Input: TypeAlias = Picture | Video | Unreadable


def inputs(sources: Iterable[str]) -> Iterator[Input]:
    """Every page or video of every source in order. Decoding starts at once, and stays one page ahead of the caller."""
    decoded = _decoded(sources)
    pool = ThreadPoolExecutor(1)

    def ahead(coming: Future[Input | None]) -> Iterator[Input]:
        while (item := coming.result()) is not None:
            coming = pool.submit(next, decoded, None)
            yield item
        pool.shutdown()

    return ahead(pool.submit(next, decoded, None))


def _decoded(sources: Iterable[str]) -> Iterator[Input]:
    for source in sources:
        try:
            yield from _decoded(folder_files(source)) if is_folder(source) else _within(source)
        except InputError as error:
            yield Unreadable(source, error)


def is_folder(source: str) -> bool:
    return source != "-" and os.path.isdir(source)  # noqa: PTH112 - never raises, unlike Path.is_dir


def file_count(sources: Iterable[str]) -> int:
    """A folder that gives no file counts as one."""
    count = 0
    for source in sources:
        files = [source]
        with suppress(InputError):
            files = folder_files(source) if is_folder(source) else files
        count += len(files)
    return count


def folder_files(folder: str) -> list[str]:
    if files := pictures_in_folder(folder):
        return files
    raise InputError(f"{folder} is a folder with no pictures in it.")


def pictures_in_folder(folder: str) -> list[str]:
    """With page2 before page10."""
    with opening(folder):
        names = [file.name for file in Path(folder).iterdir() if ENDINGS.fullmatch(file.suffix) and not file.is_dir()]
    names = [name for name in names if not name.startswith(".")]
    names.sort(key=lambda name: (re.sub(r"\d+", lambda digits: digits[0].zfill(30), name.casefold()), name))
    return [os.path.join(folder, name) for name in names]  # noqa: PTH118 - keeps the folder as it was typed


def pages_of(source: str, data: Path | bytes | None = None) -> Iterator[Picture]:
    """The pages of one file, or of bytes that go by its name."""
    for item in _within(source, data):
        if isinstance(item, Video):
            raise InputError(f"{source} is a video or a sound recording, not a picture.")
        yield item


def _within(source: str, data: Path | bytes | None = None) -> Iterable[Picture | Video]:
    """The content decides the format, not the name."""
    with opening(source):
        if data is None:
            data = contents(source)
        with data.open("rb") if isinstance(data, Path) else io.BytesIO(data) as file:
            start = file.read(64)
            if not is_recording(start) and ends_in_zeros(file):
                file.seek(0)
                data = as_far_as_written(file.read())
    if not start:
        raise InputError(f"{source} is empty.")
    if start.lstrip().startswith(b"%PDF"):
        from reader.sources.pdf import pdf_pages

        return pdf_pages(source, data)
    if is_recording(start):
        return [Video(source, data)]
    return image_pages(source, data, heif=start[4:8] == b"ftyp")


def contents(source: str) -> Path | bytes:
    """A file's path, or the bytes of something that can be read only once."""
    if source != "-" and Path(source).is_file():
        return Path(source)
    with open(0 if source == "-" else source, "rb", closefd=source != "-") as pipe:
        if pipe.isatty():
            raise InputError(f"{source} is a terminal: pipe a picture in, or name a file.")
        data = pipe.read(MOST_PIPED + 1)
    if len(data) > MOST_PIPED:
        raise InputError(f"{source} is too large: the limit for a pipe is {MOST_PIPED // 10**6} megabytes.")
    return data


@contextmanager
def opening(source: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise unopened(source, error) from error
