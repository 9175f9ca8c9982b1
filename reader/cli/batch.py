"""Reading every input in turn."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from reader.cli.outcome import Outcome
from reader.cli.telling import Manner, tell
from reader.errors import InputError, MissingError, OutputError
from reader.live.plan import Plan
from reader.reading import Reading
from reader.sources.files import Input, Unreadable, Video
from reader.sources.picture import Picture

if TYPE_CHECKING:
    from reader.sources.frames import Frame

CAMERA = "camera"  # its name as a source


class Batch:
    def __init__(
        self, read: Callable[[Picture], Reading], manner: Manner, outcome: Outcome, annotate: Path | None
    ) -> None:
        self.read, self.manner, self.outcome = read, manner, outcome
        self.first = True
        self.annotator = None
        if annotate:
            from reader.output.annotate import Annotator

            self.annotator = Annotator(annotate, manner.several)

    def read_all(self, coming: Iterable[Input], plan: Plan, report: Callable[[float], None]) -> None:
        """`report` is told how many files are done."""
        done = 0.0
        for item in coming:
            try:
                if isinstance(item, Unreadable):
                    raise item.error
                if isinstance(item, Video):
                    self.read_video(item, plan, report, done)
                else:
                    self.tell(self.read(item), item)
            except InputError as error:
                self.fail(error, item.source)
            done += 1 / item.pages if isinstance(item, Picture) else 1
            report(done)

    def read_video(self, video: Video, plan: Plan, report: Callable[[float], None], done: float) -> None:
        from reader.sources.video import video_frames

        with video_frames(video) as (frames, length):
            self.follow(video.source, frames, plan, lambda time: report(done + time / max(length, time, 1)))

    def read_camera(self, device: int, plan: Plan) -> None:
        from reader.sources.camera import camera_frames

        try:
            with camera_frames(device) as frames:
                self.follow(CAMERA, frames, plan, lambda time: None)
        except MissingError as error:
            self.fail(error, CAMERA)

    def follow(self, source: str, frames: Iterable["Frame"], plan: Plan, report: Callable[[float], None]) -> None:
        from reader.cli.guide import Guide
        from reader.live.loop import Answer, follow
        from reader.live.voting import Look
        from reader.output.film import filming

        with ExitStack() as stack:
            film = None
            if self.annotator and self.annotator.takes_video:
                film = stack.enter_context(filming(self.annotator, source))
            guide = Guide(self.outcome)
            stack.callback(guide.hush)
            for event in follow(source, frames, self.read, plan):
                if isinstance(event, Look):
                    guide.check()
                    report(event.time)
                    if film:
                        film.add(event.time, event.picture, event.reading)
                elif isinstance(event, Answer):
                    guide.hush()
                    self.tell(event.look.reading, event.look.picture, event.look.time, draw=not film)
                else:
                    guide.give(event)

    def tell(self, reading: Reading, picture: Picture, time: float | None = None, draw: bool = True) -> None:
        tell(reading, picture, self.first, self.manner, self.outcome, time)
        self.first = False
        try:
            if self.annotator and draw:
                self.annotator.write(picture, reading)
        except (InputError, OutputError) as error:
            self.outcome.fail(error)

    def fail(self, error: InputError | MissingError, source: str) -> None:
        self.outcome.fail(error, {"source": source} if self.manner.json else None)
