"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

Json = Annotated[bool, Option("--json", help="Print one JSON object for each result.")]
Details = Annotated[bool, Option("--details", help="Add a table of details.")]
Plain = Annotated[
    bool, Option("--plain", envvar="READER_PLAIN", help="Print the result and nothing else, as in a pipe.")
]
Speak = Annotated[bool, Option("--speak/--no-speak", envvar="READER_SPEAK", help="Say the result aloud, doubts first.")]
Rate = Annotated[
    int | None,
    Option(envvar="READER_RATE", min=80, max=450, metavar="WORDS", help="Speech rate, in words a minute."),
]
Language = Annotated[str, Option(envvar="READER_LANGUAGE", metavar="CODE", help="The language, as a code such as en.")]
Grade = Annotated[
    Literal["auto", "1", "2"],
    Option(envvar="READER_GRADE", help="1 is uncontracted braille and 2 is contracted."),
]
Table = Annotated[str | None, Option(envvar="READER_TABLE", metavar="NAME", help="Translate with this liblouis table.")]
Words = Annotated[
    Path | None,
    Option(envvar="READER_WORDS", metavar="FILE", readable=False, help="Use this word list, one word on each line."),
]
Device = Annotated[int, Option(envvar="READER_DEVICE", min=0, max=99, metavar="N", help="Which camera, from 0.")]
