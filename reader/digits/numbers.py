"""Telling numbers and their units from other writing."""

import re
from dataclasses import dataclass

UNITS = [
    "kg",
    "g",
    "lb",
    "oz",
    "kWh",
    "kW",
    "W",
    "V",
    "mV",
    "A",
    "mA",
    "Hz",
    "°C",
    "°F",
    "°",
    "%",
    "mmHg",
    "mg/dL",
    "mmol/L",
    "mg",
    "L",
    "ml",
    "m³",
    "m²",
    "cm",
    "mm",
    "km",
    "mph",
    "psi",
    "bar",
    "rpm",
    "dB",
]
SPELLINGS = {unit.lower(): unit for unit in UNITS} | {
    **dict.fromkeys(("litres", "liters", "litre", "liter"), "L"),
    "gallons": "gallons",
    "lbs": "lb",
    "m3": "m³",
    "am": "am",
    "pm": "pm",
    "$": "$",
    "€": "€",
    "£": "£",
    "¢": "¢",
}
NUMBER = re.compile(
    r"""[("'“‘#]*(?:\.(?=\d+\.\d))?(?P<sign>[-+–]?)(?P<money>[$€£¥]?)
    (?P<number>\.?\d(?:[\d.,:/–-]*\d)?[.,]?)
    (?P<after>[^\d\s]*?\d?)[)"'”’.,:;!?-]*""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Number:
    text: str
    unit: str | None
    span: tuple[int, int]  # in the line's text


def unit_named(text: str) -> str | None:
    return SPELLINGS.get(text.replace(" ", "").strip(".()").lower())


def numbers_in(line: str, display: bool) -> list[Number]:
    """A word that mixes digits with letters is a code, and no number, unless the letters are a unit or as in 221B."""
    words = list(re.finditer(r"\S+", line))
    numbers = []
    for word, following in zip(words, [*(word[0] for word in words[1:]), ""], strict=False):
        if not (match := NUMBER.fullmatch(word[0])):
            continue
        text, after = (match["sign"] + match["number"]).replace("–", "-"), match["after"]
        unit = match["money"] or unit_named(after or following)
        if display and after in ("C", "F"):
            unit = f"°{after}"
        elif len(after) == 1 and after.isalpha() and (not unit or after in "Aa"):
            text, unit = text + after, None
        elif after and not unit_named(after):
            continue
        if (following or after) and not display:  # the end of a clause
            text = text.rstrip(".,")
        start = match.start("sign" if match["sign"] else "number")
        numbers.append(
            Number(text, unit, (word.start() + start, word.start() + match.end("number") + text[-1].isalpha()))
        )
    return numbers
