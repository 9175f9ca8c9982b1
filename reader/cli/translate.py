"""`reader translate`: a braille file to print."""

import gc
import re
from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Option

from reader.braille.cells import BLANK
from reader.braille.codes import Code, Translation, check, translate_pages
from reader.cli import options
from reader.cli.outcome import Exit, not_sure, reporting
from reader.errors import ReaderError
from reader.output.terminal import escaped, show
from reader.sentences import led_by, listed

MOST_NAMED = 5  # pages or lines that a doubt lists; more would be tiring to hear
ENDS_A_LINE = r"(?<=[^\n\f])\f+(?=[^\n\f])"  # form feeds with no line feed beside them


def translate(
    file: Annotated[str, Argument(metavar="FILE", help="Unicode braille or BRF, or - for standard input.")],
    language: options.Language = "en",
    grade: options.Grade = "auto",
    table: options.Table = None,
    each_line: Annotated[bool, Option("--each-line", help="Treat every line as a text of its own.")] = False,
    json: options.Json = False,
    details: options.Details = False,
    plain: options.Plain = False,
    speak: options.Speak = False,
    rate: options.Rate = None,
) -> None:
    """Translate a braille file to print."""
    from reader.sources.braille_file import name_of, read_cells

    gc.disable()  # a book makes many objects and no cycles, so collecting would only take time
    with reporting(speak, rate) as outcome:
        code = Code(language, grade, table)
        try:
            check(code)
            cells, doubts = read_cells(file)
        except ReaderError as error:
            outcome.fail(error, {"source": file} if json else None)
            return
        if each_line:
            pages = [[line] for line in _lines(re.sub(ENDS_A_LINE, "\n", cells).replace("\f", ""))]
            results = [translate_pages([page], code)[0] for page in pages]
        else:
            pages = [_lines(page) for page in cells.removesuffix("\f\n").removesuffix("\f").split("\f")]
            results = translate_pages(pages, code)
        if doubts:
            results = [Translation(result.lines, (*doubts, *result.doubts)) for result in results]
        unit = "line" if each_line else "page"
        if cells.strip(BLANK + "\n\f"):
            sentences = not_sure(_doubts(results, unit))
            outcome.record(Exit.NOT_SURE if sentences else Exit.SURE, sentences)
        else:
            sentences = [f"No braille found: {name_of(file)} holds only blank lines."]
            outcome.record(Exit.NOTHING_FOUND, sentences)
        texts = [_text(result.lines) for result in results]
        if json:
            from reader.output.records import show_json

            for number, (page, result) in enumerate(zip(pages, results, strict=True), 1):
                show_json({"source": file, unit: number} | _record(page, result))
        else:
            show(("" if each_line else "\f").join(texts), end="")
            if details and not plain:
                _show_details(pages, results, each_line)
        outcome.say(sentences, "".join(texts), language)


def _lines(page: str) -> list[str]:
    return page.removesuffix("\n").split("\n") if page else []


def _text(lines: Sequence[str]) -> str:
    return "\n".join([*(lines if "".join(lines).isprintable() else map(escaped, lines)), ""])


def _doubts(results: Sequence[Translation], unit: str) -> list[str]:
    """Each doubt once, with the pages or lines that it is about."""
    places: dict[str, list[int]] = {}
    for number, result in enumerate(results, 1):
        for doubt in result.doubts:
            places.setdefault(doubt, []).append(number)
    return [
        doubt if len(numbers) == len(results) else led_by(f"On {_listed(numbers, unit)},", doubt)
        for doubt, numbers in places.items()
    ]


def _listed(numbers: Sequence[int], unit: str) -> str:
    named = [str(number) for number in numbers[:MOST_NAMED]]
    if len(numbers) > MOST_NAMED:
        named.append(f"{len(numbers) - MOST_NAMED} more")
    return f"{unit}{'s' * (len(named) > 1)} {listed(named)}"


def _record(page: Sequence[str], result: Translation) -> dict[str, object]:
    return {
        "kind": "braille",
        "sure": not result.doubts and any(line.strip(BLANK) for line in page),
        "doubts": result.doubts,
        "text": "\n".join(result.lines),
        "braille": "\n".join(page),
    }


def _show_details(pages: Sequence[Sequence[str]], results: Sequence[Translation], each_line: bool) -> None:
    from reader.output.tables import show_table

    rows = (
        (str(page) if each_line else f"{page}.{number}", text.strip(), cells.strip(BLANK))
        for page, (lines, result) in enumerate(zip(pages, results, strict=True), 1)
        for number, (cells, text) in enumerate(zip(lines, result.lines, strict=True), 1)
        if cells.strip(BLANK)
    )
    show_table(("Line" if each_line else "Page.line", "Text", "Braille"), rows)
