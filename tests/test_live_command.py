"""`reader read` on videos, the camera, the clipboard and a watched folder, and `reader doctor`."""

import json
import os
import shutil
import signal
import struct
import subprocess
import sys
import threading
import time
import wave
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageGrab
from typer.testing import CliRunner

from benchmarks.simulation import SimulatedCamera
from reader import api
from reader.cli import app
from reader.errors import InputError
from reader.output import progress, speech
from reader.reading import Reading, Symbol
from reader.sources import camera
from reader.sources.files import Unreadable, pages_of
from reader.sources.watch import Watch
from reader.vision.boxes import line_of

FIRST_LINE = "The lighthouse keeper lit his"
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(autouse=True)
def alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("READER_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def light_meter(monkeypatch):
    """Puts a reader in place of all kinds that reads a picture's brightness in fifties. Lists what was asked for."""

    def read(picture):
        text, (x, y) = str(round(picture.decoded.mean() / 50)), (side // 2 for side in picture.size)
        line = line_of(text, [Symbol(text, (x - 5, y - 5, x + 5, y + 5), 0.99)])
        return Reading(picture.source, picture.page, "digits", (line,), ())

    asked = []
    monkeypatch.setattr(api, "picture_reader", lambda kind, **options: asked.append((kind, options)) or read)
    return asked


def names():
    return [file.name for file in Path().iterdir()]


def plain(level):
    return np.full((96, 128, 3), level, np.uint8)


def record(name, frames, codec="mp4v", rate=20):
    writer = cv2.VideoWriter(name, cv2.VideoWriter.fourcc(*codec), rate, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(frame)
    writer.release()
    return Path(name)


def scale_video(name="scale.mp4", codec="mp4v"):
    grain = np.random.default_rng(0).integers(0, 12, (80, 96, 128, 1), np.uint8)
    return record(name, [plain(100 if n < 40 else 200) + grain[n] for n in range(80)], codec)


def filmed(scene, size):
    window = SimulatedCamera.facing(scene, size, shake=0.5, noise=2)
    return record("filmed.avi", [window.read()[1] for _ in range(7)], "MJPG", 10)


@pytest.mark.parametrize(
    ("arguments", "kind", "language"),
    [
        (["a.png"], "auto", "en"),
        (["--language", "fi", "a.png", "--plain"], "auto", "fi"),
        (["--plain", "a.png", "--language=fi"], "auto", "fi"),
        (["--language", "fi", "tiles", "a.png"], "tiles", "fi"),
        (["--annotate", "digits", "a.png"], "auto", "en"),
        (["./font"], "auto", "en"),
        (["--", "font"], "auto", "en"),
    ],
)
def test_without_a_kind_it_is_worked_out_and_named(light_meter, arguments, kind, language):
    cv2.imwrite("a.png", plain(100))
    shutil.copy("a.png", "font")
    done = run("read", *arguments)
    assert (light_meter[0][0], light_meter[0][1]["language"]) == (kind, language)
    assert (done.exit_code, done.stdout, done.stderr) == (0, "2\n", "Kind: digits.\n" * (kind == "auto"))


@pytest.mark.parametrize(
    "arguments",
    [[], ["a.png", "--camera"], ["--camera", "--timeout", "0"], ["--watch", ".", "--annotate", "./"]],
)
def test_options_that_make_no_sense_get_one_sentence(arguments):
    done = run("read", "digits", *arguments)
    assert (done.exit_code, len(done.stderr.splitlines())) == (2, 1)


@pytest.mark.parametrize(("name", "codec"), [("a.mp4", "mp4v"), ("a.avi", "MJPG"), ("a.mkv", "mp4v")])
def test_a_video_gives_each_reading_with_its_time_and_a_cut_one_says_so(light_meter, name, codec):
    video = scale_video(name, codec)
    done = run("read", "digits", video, "--json")
    first, second = map(json.loads, done.stdout.splitlines())
    assert (done.exit_code, first["text"], second["text"], first["source"]) == (0, "2", "4", name)
    assert 0 < first["time"] < 2 < second["time"] < 4
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    done = run("read", "digits", video)
    assert (done.exit_code, done.stderr) == (5, f"{name} is cut off or damaged: copy it again.\n")
    assert done.stdout == ("" if name == "a.mp4" else "2\n")  # an MP4 keeps its index at the end


def test_once_and_timeout_end_a_video_early(light_meter):
    assert run("read", "digits", scale_video(), "--once").stdout == "2\n"
    done = run("read", "digits", "scale.mp4", "--timeout", "0.2")
    assert (done.exit_code, done.stdout) == (3, "2\n")


def test_a_phone_video_is_turned_as_a_viewer_turns_it(light_meter):
    data = scale_video().read_bytes()
    matrix = data.index(b"tkhd") + 44
    quarter_turn = struct.pack(">9i", 0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)
    Path("upright.mp4").write_bytes(data[:matrix] + quarter_turn + data[matrix + 36 :])
    result = json.loads(run("read", "digits", "upright.mp4", "--once", "--json").stdout)
    assert result["lines"][0]["box"] == [43, 59, 53, 69]  # the middle of 96 by 128


def test_sound_is_named_as_such(light_meter):
    with wave.open("note.wav", "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16000))
    handler = struct.pack(">I4s8x4s13x", 33, b"hdlr", b"soun")
    Path("memo.mp4").write_bytes(struct.pack(">I4s4s4xI4s", 16, b"ftyp", b"M4A ", 41, b"moov") + handler)
    done = run("read", "digits", "note.wav", "memo.mp4")
    assert done.exit_code == 5
    assert done.stderr.splitlines() == [f"{name} has only sound, and no picture." for name in ("note.wav", "memo.mp4")]


@linux
def test_a_name_or_a_playlist_is_never_an_instruction(light_meter):
    name = os.fsdecode(b"concat:%03d\xff.mp4")
    shutil.copy(scale_video(), name)
    assert run("read", "digits", name, "--annotate", "out").stdout == "2\n4\n"
    Path("list.mp4").write_text("ffconcat version 1.0\nfile scale.mp4\n")
    assert run("read", "digits", "list.mp4").stderr == "list.mp4 is not a picture, or its start is damaged.\n"


def test_annotate_writes_a_video_as_long_and_replaces_nothing(light_meter):
    before = scale_video().read_bytes()
    assert run("read", "digits", "scale.mp4", "--annotate", "seen.mp4").exit_code == 0
    film = cv2.VideoCapture("seen.mp4")
    assert film.get(cv2.CAP_PROP_FRAME_COUNT) / film.get(cv2.CAP_PROP_FPS) == pytest.approx(4, abs=0.15)
    assert film.read()[1].max() > 200  # the white label
    assert run("read", "digits", "scale.mp4", "--annotate", "scale.mp4").exit_code == 2
    assert Path("scale.mp4").read_bytes() == before
    run("read", "digits", "scale.mp4", "--annotate", "seen.png")
    assert sorted(names()) == ["scale.mp4", "seen-2.png", "seen.mp4", "seen.png"]


def test_a_piped_video_of_braille_is_read(cli, example):
    scene = cv2.imread(str(example))
    done = cli("read", "braille", "-", data=filmed(scene, scene.shape[1::-1]).read_bytes())
    assert (done.returncode, done.stderr, done.stdout.count(FIRST_LINE)) == (0, "", 1)


def test_a_video_of_a_number_is_read():
    scene = cv2.putText(np.full((240, 320, 3), 220, np.uint8), "4725", (80, 140), cv2.FONT_HERSHEY_SIMPLEX, 1.8, 0, 3)
    assert run("read", "digits", filmed(scene, (320, 240)), "--first").stdout == "4725\n"


@pytest.fixture
def plug(monkeypatch):
    """Plugs in a simulated camera that takes its time over each frame."""

    def plugged(level=100, **settings):
        device = SimulatedCamera.facing(plain(level), (128, 96), **settings)
        device.before_frame = lambda _: time.sleep(0.03)
        monkeypatch.setattr(cv2, "VideoCapture", lambda number: device)
        return device

    monkeypatch.setattr(camera, "WARM_UP", 0.0)
    return plugged


def test_the_camera_gives_one_answer_and_is_released_and_nothing_is_stored(light_meter, plug):
    device = plug()
    done = run("read", "digits", "--camera", "--first")
    assert (done.exit_code, done.stdout, done.stderr) == (0, "2\n", "Hold still.\n")
    assert device.released
    assert names() == []


def test_a_slow_reader_gets_the_newest_frame(plug):
    device, far_ahead = plug(noise=0), threading.Event()

    def number_frames(device):
        device.scene = plain(min(device.count, 250))
        if device.count == 100:
            far_ahead.set()

    device.before_frame, device.shake = number_frames, 0
    with camera.camera_frames(0) as frames:
        assert far_ahead.wait(30)
        assert next(frames).burst[-1][48, 64, 0] >= 99


def test_the_dark_frames_of_a_waking_camera_are_left_out(plug, monkeypatch):
    device = plug()
    monkeypatch.setattr(camera, "WARM_UP", 0.3)
    device.before_frame = lambda device: (time.sleep(0.01), setattr(device, "scene", plain(100 * bool(device.count))))
    with camera.camera_frames(0) as frames:
        assert min(frame.mean() for frame in next(frames).burst) > 90


@pytest.mark.parametrize(("seconds", "cause"), [(0, "Camera 0 is busy"), (0.1, "Camera 0 has stopped")])
def test_a_busy_or_unplugged_camera_is_named(light_meter, plug, monkeypatch, seconds, cause):
    plug(seconds=seconds)
    monkeypatch.setattr(camera, "LONGEST_WAIT", 0.7)
    done = run("read", "digits", "--camera", "--json")
    assert done.exit_code == 6
    assert json.loads(done.stdout.splitlines()[-1])["error"].startswith(cause)
    assert '"sure": true' not in done.stdout


@linux
def test_a_camera_that_does_not_open_is_explained(light_meter, plug, monkeypatch, tmp_path):
    plug().release()
    monkeypatch.setattr(camera, "DEVICES", tmp_path)
    done = run("read", "digits", "--camera")
    assert (done.exit_code, done.stderr) == (6, "No camera found: plug one in.\n")
    (tmp_path / "video2").touch()
    assert run("read", "digits", "--camera").stderr == "No camera 0: try --device 2.\n"
    assert "is busy" in run("read", "digits", "--camera", "--device", "2").stderr
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert "usermod -aG video" in run("read", "digits", "--camera", "--device", "2").stderr


# Stands in for spd-say. It logs what it is told, and takes a minute over anything but a number.
VOICE = """#!/bin/sh
case "$*" in
--list-output-modules) printf 'OUTPUT MODULES\\nespeak\\n';;
--stop) echo stop >> said;;
*--pipe-mode*) read words; case "$words" in [0-9,]*) echo "$words" >> said;;
    *) sleep 60 & echo $! > player; echo "$words" >> said; wait;; esac;;
esac
"""


@pytest.fixture
def said(tmp_path, monkeypatch):
    (tmp_path / "spd-say").write_text(VOICE)
    (tmp_path / "spd-say").chmod(0o755)
    (tmp_path / "said").touch()
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    speech.dispatcher_answers.cache_clear()
    yield lambda: (tmp_path / "said").read_text().splitlines()
    speech.dispatcher_answers.cache_clear()


def eventually(condition):
    return any(condition() or time.sleep(0.02) for _ in range(1500))


def silent():
    status = Path("/proc", Path("player").read_text().strip(), "stat")
    return not status.exists() or ") Z" in status.read_text()


@linux
def test_a_new_hint_cuts_off_the_stale_one(said):
    announcer = speech.Announcer(None)
    announcer.say("Move left.")
    assert eventually(said)
    announcer.say("Hold still.")
    assert eventually(lambda: len(said()) == 3)
    announcer.hush()
    assert said() == ["Move left.", "stop", "Hold still.", "stop"]
    assert eventually(silent)


@linux
def test_the_answer_cuts_off_the_hint_and_spoken_hints_are_not_printed(light_meter, plug, said):
    plug()
    done = run("read", "digits", "--camera", "--speak")
    assert (done.exit_code, done.stdout, done.stderr, said()[-2:]) == (0, "2\n", "", ["stop", "2."])


def test_without_a_voice_the_answer_is_still_printed(light_meter, plug, monkeypatch):
    plug()
    monkeypatch.setattr(speech, "dispatcher_answers", lambda: False)
    monkeypatch.setattr(speech, "_spoken_by", lambda *_: False)
    done = run("read", "digits", "--camera", "--speak")
    assert (done.exit_code, done.stdout, done.stderr.count("No voice")) == (6, "2\n", 1)


WITH_CAMERA = """
import cv2, numpy, pathlib, time
from benchmarks.simulation import SimulatedCamera
from reader.cli import main
device = SimulatedCamera.facing(numpy.full((96, 128, 3), 150, numpy.uint8), (128, 96))
device.before_frame, device.release = lambda _: time.sleep(0.1), pathlib.Path("released").touch
cv2.VideoCapture = lambda number: device
main()
"""


@linux
def test_ctrl_c_releases_the_camera_stops_the_voice_and_keeps_the_film(said, example):
    command = [sys.executable, "-c", WITH_CAMERA, "read", "braille", "--camera", "--speak", "--annotate", "seen.mp4"]
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    variables = os.environ | {"PYTHONPATH": str(example.parent.parent)}
    with subprocess.Popen(command, preexec_fn=listening, env=variables, stderr=subprocess.PIPE) as process:
        assert eventually(said)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == 130
        assert process.stderr.read().strip() == b""
    assert said() == ["Nothing yet.", "stop"]
    assert eventually(silent)
    assert Path("released").exists()
    assert cv2.VideoCapture("seen.mp4").read()[0]


def test_the_clipboard_gives_a_snip_or_copied_files(light_meter, monkeypatch):
    cv2.imwrite("a.png", plain(200))
    for content, text in ((Image.new("RGBA", (40, 30), (150, 150, 150)), "3\n"), (["a.png"], "4\n")):
        monkeypatch.setattr(ImageGrab, "grabclipboard", lambda content=content: content)
        assert run("read", "digits", "--clipboard").stdout == text


@linux
def test_an_empty_or_unreachable_clipboard_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("WAYLAND_DISPLAY", "none")
    done = run("read", "digits", "--clipboard")
    assert (done.exit_code, "install wl-clipboard" in done.stderr) == (6, True)
    Path("wl-paste").write_text("#!/bin/sh\necho Nothing is copied >&2; exit 1")
    Path("wl-paste").chmod(0o755)
    done = run("read", "digits", "--clipboard")
    assert (done.exit_code, done.stderr) == (5, "The clipboard holds no picture: copy one, or take a screen snip.\n")


def test_a_synced_photo_is_read_once_and_only_when_it_is_whole(example):
    def arrived(*times):
        return [Path(item.source).name for now in times for item in watch.ready(now)]

    data = example.read_bytes()
    Path("old.jpg").write_bytes(data)
    watch = Watch(".")
    Path("new.jpg").write_bytes(data[:20_000])
    Path(".syncing.jpg").write_bytes(data)
    assert arrived(0, 2, 4) == []
    Path("new.jpg").write_bytes(data[:20_000].ljust(len(data), b"\0"))
    assert arrived(5, 7) == []
    Path("new.jpg").write_bytes(data)
    os.utime("new.jpg", (5, 5))
    assert arrived(8, 8.5) == []
    assert arrived(10, 12) == ["new.jpg"]
    os.utime("new.jpg", (9, 9))
    assert arrived(14, 16, 100) == []


def test_a_renamed_photo_is_not_new_and_an_uncompressed_one_is_waited_for(example):
    shutil.copy(example, "old.jpg")
    watch, data = Watch("."), cv2.imencode(".bmp", cv2.imread(str(example)))[1].tobytes()
    Path("old.jpg").rename("letter.jpg")
    Path("scan.bmp").write_bytes(data[:100_001].ljust(len(data), b"\0"))
    assert [item for now in (0, 2, 4) for item in watch.ready(now)] == []
    Path("scan.bmp").write_bytes(data)
    os.utime("scan.bmp", (5, 5))
    assert [Path(item.source).name for now in (6, 8, 100) for item in watch.ready(now)] == ["scan.bmp"]


def test_a_photo_that_never_gets_whole_is_reported_once(example):
    watch = Watch(".")
    Path("half.jpg").write_bytes(example.read_bytes()[:20_000])
    assert [type(item) for now in (0, 2, 40, 80, 120) for item in watch.ready(now)] == [Unreadable]


def test_watching_names_each_photo(light_meter, monkeypatch):
    monkeypatch.setattr("reader.sources.watch.QUIET", 0)
    meter = api.picture_reader
    monkeypatch.setattr(api, "picture_reader", lambda kind, **_: cv2.imwrite("a.png", plain(100)) and meter(kind))
    done = run("read", "digits", "--watch", ".", "--timeout", "0.5")
    assert (done.exit_code, done.stdout) == (0, f"{os.curdir}{os.sep}a.png:\n2\n")
    assert done.stderr == "Watching . for new photos.\n"
    assert run("read", "digits", "--watch", "gone").stderr == "gone does not exist.\n"


def test_progress_is_a_sentence_now_and_then(capsys):
    report = progress.sentences(10, iter([0, 5, 20, 20, 25, 60]).__next__)
    for done in (1, 4, 5, 10):
        report(done)
    assert capsys.readouterr().err == "40 percent read.\n"


def test_the_bar_stays_out_of_the_results(light_meter):
    cv2.imwrite("a.png", plain(150))
    done = run("read", "digits", "a.png", scale_video(), "--bar", "--no-filename")
    assert done.stdout == "3\n2\n4\n"
    assert "100%" in done.stderr


def test_the_library_refuses_a_video_in_a_sentence():
    with pytest.raises(InputError, match="is a video"):
        next(pages_of(str(scale_video())))


@linux
def test_the_doctor_tells_what_works_and_how_to_mend_the_rest(plug, said, monkeypatch):
    plug()
    models, *lines = run("doctor").stdout.splitlines()
    assert models.startswith("Models: working.")
    assert lines[:2] == [
        "Camera: working. It gives 128 by 96 pixels.",
        "Voice: working. It speaks through Speech Dispatcher.",
    ]
    monkeypatch.setattr("reader.cli.doctor.NETWORKS", ["lost"])
    done = run("doctor", "--json")
    parts = {part["part"]: part for part in map(json.loads, done.stdout.splitlines())}
    assert (done.exit_code, list(parts)) == (6, ["models", "camera", "voice", "liblouis"])
    assert parts["models"]["detail"] == "The model lost.onnx is missing: install reader again."
    assert not parts["camera"]["works"]
