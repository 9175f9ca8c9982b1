"""`reader doctor`."""

from collections.abc import Callable
from functools import partial

from reader.cli import options
from reader.cli.outcome import Exit, reporting
from reader.errors import MissingError
from reader.output.terminal import escaped, show

NETWORKS = (
    *("braille-survey", "braille-spotter", "braille-closeup"),
    *("line-finder", "line-print", "line-scene", "line-sign"),
    *("tile-spotter", "tile-face", "kind-glance"),
)


def doctor(
    device: options.Device = 0,
    language: options.Language = "en",
    json: options.Json = False,
    speak: options.Speak = False,
    rate: options.Rate = None,
) -> None:
    """Check the models, camera, voice and liblouis, and say how to mend them."""
    from reader.output.records import show_json

    checks: dict[str, Callable[[], str]] = {
        "Models": models,
        "Camera": partial(camera, device),
        "Voice": partial(voice, language),
        "Liblouis": liblouis,
    }
    with reporting(speak, rate) as outcome:
        for part, check in checks.items():
            try:
                works, detail = True, check()
            except MissingError as error:
                works, detail = False, str(error)
                outcome.record(Exit.MISSING)
            sentence = f"{part}: {'working' if works else 'not working'}. {detail}"
            if json:
                show_json({"part": part.lower(), "works": works, "detail": detail})
            else:
                show(escaped(sentence))
            outcome.say([sentence])


def models() -> str:
    from reader.vision.network import Network, model_file

    model_file("braille-pairs.npz")
    for name in NETWORKS:
        model_file(f"{name}.onnx")
        try:
            Network(name)
        except Exception as error:  # ONNX Runtime's errors have no common base of their own
            raise MissingError(f"The model {name} is damaged: install reader again.") from error
    return f"All {len(NETWORKS)} load."


def camera(device: int) -> str:
    from reader.sources.camera import camera_frames

    with camera_frames(device) as frames:
        height, width = next(frames).burst[-1].shape[:2]
    return f"It gives {width} by {height} pixels."


def voice(language: str) -> str:
    from reader.output.speech import dispatcher_answers, speak

    speak(",", language)  # a pause: it goes all the way to the sound device, and does not talk over a screen reader
    return f"It speaks through {'Speech Dispatcher' if dispatcher_answers() else 'the voices of the system'}."


def liblouis() -> str:
    from reader.braille.codes.liblouis import INSTALL, tables

    purpose = "Only braille in other languages than English and Russian needs it"
    try:
        tables("fr", "1", None)
    except MissingError as error:
        raise MissingError(f"{purpose}. To get it with its tables: {INSTALL}.") from error
    return f"{purpose}."
