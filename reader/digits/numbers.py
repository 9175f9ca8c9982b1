"""Telling numbers and their units from other writing."""

import re
from dataclasses import dataclass

from reader.units import UNITS

SPELLINGS = {unit.lower(): unit for unit in UNITS} | {
    **dict.fromkeys(("litres", "liters", "litre", "liter"), "L"),
    "lbs": "lb",
    "m3": "m³",
}
NUMBER = re.compile(
    r"""(?:[(\[|"'“‘#]+|[A-Za-z]+[.:=]|\.(?=\d+\.\d))?  # a bracket, a label, or a display's stray point
    (?P<money>[$€£¥]?)(?P<sign>[-+–±<>~]?)(?P<late_money>[$€£¥]?)
    (?P<number>[.,]?\d(?:[\d.,:/– -]*\d)?[½¼¾.,-]?)
    (?P<after>[^\d\s]*?\d?)[)\]|"'”’.,:;!?]*""",
    re.VERBOSE,
)
WORD = re.compile(r"\S+?°[CF]?(?=\d)|\S+")  # a unit ends a readout
PRINTED_WORD = re.compile(r"[^\s\d]*\d{1,3}(?: \d{3})+(?!\d)\S*|\S+")  # thousands may be parted by spaces


@dataclass(frozen=True)
class Number:
    text: str
    unit: str | None
    span: tuple[int, int]  # in the line's text
    after_dash: bool  # one that stands apart, and may be its sign


def unit_named(text: str) -> str | None:
    name = text.replace(" ", "").strip(".()")
    return None if name == "a" else SPELLINGS.get(name.lower())


def numbers_in(line: str, display: bool) -> list[Number]:
    """A word that mixes digits with letters is a code, and no number, unless the letters are a unit or as in 221B."""
    words = list((WORD if display else PRINTED_WORD).finditer(line))
    texts, numbers = ["", *(word[0] for word in words), ""], []
    for before, word, following in zip(texts, words, texts[2:], strict=False):
        if not (match := NUMBER.fullmatch(word[0])):
            continue
        text, after = (match["sign"] + match["number"]).replace("–", "-"), match["after"]
        unit = match["money"] or match["late_money"] or unit_named(after or following)
        if display and after in ("C", "F"):
            unit = f"°{after}"
        elif not display and len(after) == 1 and after.isalpha() and (not unit or after == "A"):
            text, unit = text + after, None
        elif after and not unit_named(after) and not display:  # on a display, letters are a label
            continue
        if (following or after) and not display:  # the end of a clause
            text = text.rstrip(".,")
        start, end = match.start("sign" if match["sign"] else "number"), match.end("number") + text[-1].isalpha()
        numbers.append(Number(text, unit, (word.start() + start, word.start() + end), before in ("-", "–", "—")))
    return numbers
