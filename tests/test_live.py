"""Aiming and voting. The readers here are stand-ins, so that each test sets what a frame says."""

import tracemalloc

import cv2
import numpy as np
import pytest

from benchmarks.camera import guided, partly_in_view
from benchmarks.simulation import SimulatedCamera, User
from reader.errors import InputError
from reader.live.flicker import Burst
from reader.live.loop import Answer, follow
from reader.live.plan import Plan
from reader.live.voting import Look
from reader.reading import Hand, Reading, Symbol
from reader.sources.frames import Frame
from reader.sources.video import sampled
from reader.vision.boxes import line_of

SIZE = 320, 180
GREY = np.full((180, 320, 3), 120, np.uint8)
CUT = "The left of the number may be cut off. Move the camera back."
FAINT = "The number is faint."
NOTHING = Reading("camera", 1, "digits", (), ("No number found.",))


def reading(text, *doubts, left=130, top=80, side=14, confidence=0.95, kind="digits"):
    lines = []
    for row, word in enumerate(text.split()):
        boxes = [(left + side * n, top + side * row) for n in range(len(word))]
        symbols = [Symbol(c, (x, y, x + side, y + side), confidence) for c, (x, y) in zip(word, boxes, strict=True)]
        lines.append(line_of(word, symbols))
    return (Hand if kind == "tiles" else Reading)("camera", 1, kind, tuple(lines), doubts)


def events(script, aiming=True, continuous=False, timeout=np.inf, colour=GREY):
    """Ten frames a second, which read as the script says."""
    frames, readings = (Frame(n / 10, (colour,)) for n in range(len(script))), iter(script)
    return list(follow("camera", frames, lambda _: next(readings), Plan("font", aiming, continuous, timeout)))


def answers(script, **plan):
    return [event.look.reading for event in events(script, **plan) if isinstance(event, Answer)]


def told(script, **plan):
    return [(answer.text, answer.sure) for answer in answers(script, **plan)]


def hints(script, **plan):
    return [event for event in events(script, **plan) if isinstance(event, str)]


def test_a_steady_reading_ends_the_loop_within_a_second():
    *before, answer = events([reading("125")] * 50)
    assert (answer.look.reading.text, answer.look.reading.sure) == ("125", True)
    assert 3 <= sum(isinstance(event, Look) for event in before) <= 10


def test_one_wrong_frame_is_outvoted_even_if_it_was_sure():
    assert told([reading("726"), *[reading("125")] * 20]) == [("125", True)]


@pytest.mark.parametrize("aiming", [True, False])
def test_agreement_does_not_make_a_doubtful_reading_sure(aiming):
    (answer,) = answers([reading("125", FAINT)] * 200, aiming=aiming)
    assert (answer.text, answer.doubts) == ("125", (FAINT,))


def test_a_lucky_sure_frame_among_doubtful_ones_keeps_their_doubt():
    (answer,) = answers([reading("125"), *[reading("125", FAINT)] * 2] * 10, aiming=False)
    assert answer.doubts == (FAINT,)


def test_sure_frames_that_contradict_each_other_are_not_sure():
    assert told([*[reading("12.5")] * 3, reading("125")] * 15, timeout=5) == [("12.5", False)]


def test_a_doubtful_majority_wins_without_becoming_sure():
    script = [reading(text, FAINT) for text in ("725", "125", "126", "125", "175", "125")] * 3
    assert told(script, aiming=False) == [("125", False)]


def test_confidences_are_shared_symbol_by_symbol():
    (answer,) = answers([reading(text, FAINT, confidence=0.8) for text in ["125", "125", "125", "725", "125"]])
    assert [symbol.confidence for symbol in answer.lines[0].symbols] == [0.64, 0.8, 0.8]


def test_tiles_are_followed_whatever_order_they_are_seen_in():
    (answer,) = answers([reading(text, kind="tiles") for text in ("CAT", "TAC", "ACT")] * 4)
    assert (answer.letters, answer.sure) == ("ACT", True)
    assert {tile.confidence for tile in answer.tiles} == {0.95}


def test_a_lesser_number_may_come_and_go_but_not_change():
    assert answers([reading("125 7"), reading("125")] * 10)[0].sure
    assert not answers([reading("125 7"), reading("125 1")] * 10)[0].sure


@pytest.mark.parametrize("aiming", [True, False])
def test_a_changing_scale_gives_each_settled_value_once(aiming):
    values = ["0"] * 20 + ["40", "180", "240", "240"] + ["250"] * 40 + ["251"] * 20 + ["0"] * 20
    script = [*map(reading, values[:45]), *[NOTHING] * 15, *map(reading, values[45:])]
    assert told(script, aiming=aiming, continuous=True) == [("0", True), ("250", True), ("251", True), ("0", True)]


def page(seed, *doubts, slip=None):
    cells = [chr(0x2801 + dots) for dots in np.random.default_rng(seed).integers(63, size=100)]
    if slip is not None:
        cells[slip] = "⠿"
    text = " ".join("".join(cells[start : start + 20]) for start in range(0, 100, 20))
    return reading(text, *doubts, left=100, top=70, side=6, kind="braille")


def test_a_page_is_not_given_again_for_one_cell():
    script = [page(seed, slip=frame) for seed in (1, 2) for frame in range(30)]
    assert [answer.sure for answer in answers(script, continuous=True)] == [True, True]


def test_a_video_gives_its_doubtful_page_in_order_but_no_blurred_view_of_a_sure_one():
    script = [page(1, FAINT), page(1), page(1, FAINT), page(2, FAINT), page(3)]
    given = told([one for one in script for _ in range(15)], aiming=False, continuous=True)
    assert given == [(page(1).text, True), (page(2).text, False), (page(3).text, True)]


def test_a_video_gives_a_doubtful_change_of_one_digit():
    script = [reading("12.5")] * 15 + [reading("12.8", FAINT)] * 15
    assert told(script, aiming=False, continuous=True) == [("12.5", True), ("12.8", False)]
    assert told(script[::-1], aiming=False, continuous=True) == [("12.8", False), ("12.5", True)]


def test_the_timeout_gives_the_best_so_far_as_not_sure():
    script = [reading("25", CUT, left=0)] * 20 + [NOTHING] * 100
    *before, answer = events(script, timeout=5)
    assert (answer.look.reading.text, answer.look.reading.doubts) == ("25", (CUT,))
    assert [event.time for event in before if isinstance(event, Look)][-1] == 5
    assert answers([NOTHING] * 100, timeout=2) == [NOTHING]


def test_a_sure_number_at_the_edge_is_not_given_until_the_rest_has_come_into_view():
    assert told([reading("26", left=5)] * 30 + [reading("3526")] * 20) == [("3526", True)]
    assert told([reading("26", left=5)] * 30, timeout=2) == [("26", False)]


def test_a_camera_on_a_stand_is_answered_although_it_never_moves():
    script = [reading("26", left=30)] * 100 + [reading("27", left=30)] * 20
    assert told(script, continuous=True) == [("26", True), ("27", True)]


def test_a_part_that_passes_through_the_middle_is_not_given():
    script = [reading("26", left=5)] * 30 + [reading("26")] * 2 + [reading("3526")] * 20
    assert told(script) == [("3526", True)]


def test_what_was_read_before_a_video_breaks_off_is_given():
    def frames():
        yield Frame(0, (GREY,))
        raise InputError("cut off")

    run = follow("video", frames(), lambda _: reading("125"), Plan("digits", False, True))
    assert [type(next(run)), type(next(run))] == [Look, Answer]
    with pytest.raises(InputError):
        next(run)


@pytest.mark.parametrize(
    ("seen", "light", "hint"),
    [
        (NOTHING, 120, "Nothing yet."),
        (NOTHING, 10, "Too dark."),
        (reading("125", left=0), 120, "Move left."),
        (reading("125", left=250), 120, "Move right."),
        (reading("125", top=2), 120, "Move up."),
        (reading("125", top=166), 120, "Move down."),
        (reading("1 2 3 4 5 6 7 8 9 0", top=0, kind="font"), 120, "Move back, the top is cut off."),
        (reading("1" * 22, left=5), 120, "Move back, the left and right are cut off."),
        (reading("125", FAINT, side=6), 120, "Closer."),
        (reading("125", FAINT), 120, "Hold still."),
    ],
)
def test_each_hint_is_given_once(seen, light, hint):
    assert hints([seen] * 30, colour=np.full_like(GREY, light)) == [hint]


def test_glare_is_told_from_a_white_screen():
    shiny = cv2.circle(GREY.copy(), (150, 87), 6, (255, 255, 255), -1)
    assert hints([reading("125", FAINT)] * 20, colour=shiny) == ["Glare, tilt it."]
    assert hints([reading("125", FAINT)] * 20, colour=np.full_like(GREY, 255)) == ["Hold still."]


def test_one_odd_frame_brings_no_hint():
    assert hints([*[reading("125", left=0)] * 6, NOTHING] * 5) == ["Move left."]


def test_a_hint_that_does_not_help_is_followed_by_another():
    assert hints([NOTHING] * 70) == ["Nothing yet.", "Still nothing. Move back slowly."]
    assert hints([reading("125", FAINT)] * 70) == ["Hold still.", "Tilt it a little."]


def test_a_video_and_a_page_that_has_been_read_get_no_hints():
    assert hints([reading("125", left=0)] * 20, aiming=False) == []
    assert hints([reading("125")] * 100, continuous=True) == ["Hold still."]


def squares(picture):
    """Reads each dark square as a tile. Like a real reader, it cannot know of those that are out of view."""
    stats = cv2.connectedComponentsWithStats((picture.decoded < 80).astype(np.uint8))[2][1:].tolist()
    tiles = [Symbol("A", (x, y, x + width, y + height), 0.99) for x, y, width, height, _ in stats]
    cut = any(min(tile.box) == 0 or tile.box[2] == SIZE[0] or tile.box[3] == SIZE[1] for tile in tiles)
    lines = (line_of("A" * len(tiles), tiles),) if tiles else ()
    return Hand("camera", 1, "tiles", lines, ("Cut off.",) * (cut or not tiles))


@pytest.mark.parametrize("seed", range(12))
def test_a_user_who_obeys_the_hints_gets_the_whole_hand(seed):
    scene = np.full((300, 400, 3), 170, np.uint8)
    for row, column in np.ndindex(3, 4):
        scene[70 + 60 * row :][:36, 90 + 60 * column :][:, :36] = 20
    user = User(askew=0.3 * (-1) ** seed)
    hand = guided(partly_in_view(scene, (90, 70, 306, 226), seed, SIZE), user, squares, "tiles")
    assert (hand.letters, hand.sure) == ("A" * 12, True)
    assert len(user.hints) <= 10


def panel(lit, background):
    scene = cv2.resize(np.random.default_rng(0).integers(0, background, (45, 80, 3), np.uint8), SIZE)
    for place in lit:
        cv2.putText(scene, "8", (80 + 40 * place, 110), cv2.FONT_HERSHEY_SIMPLEX, 1.6, (0, 0, 255), 6)
    return scene


def lit_digits(choose, background):
    """Of each frame that the reader is given, the number of red digits."""

    def count(picture):
        red = np.asarray(picture.render("RGB", 1))[..., 0] > 150
        counts.append(cv2.connectedComponents(red.astype(np.uint8))[0] - 1)
        return NOTHING

    counts = []
    camera = SimulatedCamera.facing(panel([], background), SIZE, shake=0.7, seconds=1.5)
    camera.before_frame = lambda camera: setattr(camera, "scene", panel(choose(camera.count), background))
    list(follow("video", sampled(camera), count, Plan("digits", False, True)))
    return counts


@pytest.mark.parametrize("background", [1, 90])
def test_a_flickering_display_is_seen_whole(background):
    assert set(lit_digits(lambda frame: [frame % 4, (frame + 1) % 4], background)[2:]) == {4}


def test_a_display_whose_halves_light_in_turn_is_not_laid_over_itself():
    room = cv2.GaussianBlur(np.random.default_rng(0).integers(0, 255, (180, 320), np.uint8), (0, 0), 3)
    frames = [np.dstack([cv2.normalize(room, None, 50, 140, cv2.NORM_MINMAX)] * 3) for _ in range(8)]
    for number, frame in enumerate(frames):
        frame[55:125, 60:260] = 10
        for left in (80, 120) if number % 2 else (160, 200):
            cv2.rectangle(frame, (left, 70), (left + 22, 110), (0, 0, 255), 5)
    assert cv2.connectedComponents((Burst(frames).all_lit()[..., 2] > 200).astype(np.uint8))[0] - 1 == 4


def test_a_display_that_changes_is_not_laid_over_its_past():
    assert set(lit_digits(lambda frame: [0, 1] if frame < 20 else [2], 90)) == {2, 1}


def test_memory_does_not_grow_with_the_frames():
    frames = (Frame(n / 10, (GREY.copy(),)) for n in range(600))
    script = (reading(str(n // 20), *[FAINT] * (n % 7 == 0)) for n in range(600))
    tracemalloc.start()
    try:
        run = follow("camera", frames, lambda _: next(script), Plan("font", True, True))
        used = np.array([tracemalloc.get_traced_memory()[0] for _ in run])
    finally:
        tracemalloc.stop()
    assert used[-200:].max() < used[:200].max() + 2 * GREY.nbytes
