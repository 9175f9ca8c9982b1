"""An offline reader for people who cannot see the picture.

import reader
print(reader.read("page.jpg", kind="braille").text)
"""

from typing import TYPE_CHECKING, Any

from reader.errors import InputError, MissingError, ReaderError, UsageError

if TYPE_CHECKING:
    from reader.api import read, read_pages
    from reader.reading import Hand, Line, Reading, Symbol

__all__ = [
    "Hand",
    "InputError",
    "Line",
    "MissingError",
    "ReaderError",
    "Reading",
    "Symbol",
    "UsageError",
    "read",
    "read_pages",
]


def __getattr__(name: str) -> Any:
    """Load the result types, NumPy, OpenCV and ONNX Runtime only when something is to be read."""
    if name in ("Hand", "Line", "Reading", "Symbol"):
        from reader import reading

        return getattr(reading, name)
    if name in ("read", "read_pages"):
        from reader import api

        return getattr(api, name)
    raise AttributeError(f"module 'reader' has no attribute {name!r}")
