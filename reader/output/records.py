"""Results as lines of JSON."""

import json
from typing import Any

from reader.output.terminal import UNSAFE, show
from reader.reading import Hand, Line, Reading, Symbol


def show_json(record: dict[str, Any]) -> None:
    """Readable UTF-8, with JSON escapes for whatever a terminal would act on."""
    show(UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(record, ensure_ascii=False)))


def reading_record(reading: Reading) -> dict[str, Any]:
    record = {name: getattr(reading, name) for name in ("source", "page", "kind", "sure", "doubts", "text")}
    if reading.kind == "braille":
        record["braille"] = reading.braille
    if isinstance(reading, Hand):
        names = ("letters", "blank_tiles", "rows", "across", "down", "unknown_words")
        record |= {name: getattr(reading, name) for name in names}
    return record | {"lines": [line_record(line) for line in reading.lines]}


def line_record(line: Line) -> dict[str, Any]:
    return given_fields(line) | {"symbols": [given_fields(symbol) for symbol in line.symbols]}


def given_fields(part: Line | Symbol) -> dict[str, Any]:
    return {name: value for name, value in vars(part).items() if value is not None}
