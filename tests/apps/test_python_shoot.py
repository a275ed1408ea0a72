import os
import signal
import sys
import time

import evenlight
import pytest
from code_blocks import code_blocks
from numpy.testing import assert_array_equal
from support import COMMAND, files_in, load, mean_difference, pixels_by_command, room, run, save


def contents(folder):
    return {name: (folder / name).read_bytes() for name in files_in(folder)}


def statuses(results):
    return [result.status for result in results]


@pytest.fixture
def views(tmp_path):
    """A folder with three views of one room, under different casts."""
    wide = room(700, 400)
    for i, cast in enumerate([(1, 1, 1), (1, 0.95, 0.8), (0.85, 0.95, 1)]):
        save(tmp_path / f"views/{i}.png", (wide[:, 40 * i : 40 * i + 600] * cast).astype("uint8"))
    return tmp_path / "views"


def test_a_folder_gives_the_commands_files(shoot, tmp_path):
    save(shoot / os.fsdecode(b"caf\xe9.png"), room())
    run(COMMAND, "edit", shoot / "a.png", "--tint", "20")
    words = ["--format", "jpeg", "--resize", "100", "--brighten", "0.5"]
    run(COMMAND, "correct", shoot, "-o", tmp_path / "expected", *words)
    options = {"format": "jpeg", "resize": 100, "brighten": 0.5}
    results = evenlight.Shoot(shoot, tmp_path / "out", **options).correct()
    assert statuses(results) == ["corrected"] * 4
    assert sorted(str(result.output.relative_to(tmp_path / "out")) for result in results) == files_in(
        tmp_path / "out"
    )
    assert contents(tmp_path / "out") == contents(tmp_path / "expected")
    assert statuses(evenlight.Shoot(shoot, tmp_path / "expected", **options).correct()) == ["skipped"] * 4


def test_matching_gives_the_commands_files(views, tmp_path):
    run(COMMAND, "correct", views, "-o", tmp_path / "expected", "--match")
    shoot = evenlight.Shoot(views, tmp_path / "out", match=True)
    steps = []
    assert [result.group for result in shoot.correct(steps.append)] == [1, 1, 1]
    assert contents(tmp_path / "out") == contents(tmp_path / "expected")
    assert (steps[0].stage, steps[-1].stage) == ("looking", "correcting")
    assert shoot.match() == dict.fromkeys(shoot.photos, 1)

    photo = views / "1.png"
    assert mean_difference(load(tmp_path / "out/1.png"), evenlight.correct(photo)) > 0
    light = evenlight.Shoot(views, match=True).estimate(photo)
    assert_array_equal(evenlight.correct(photo, light=light), load(tmp_path / "out/1.png"))


def test_one_photo_takes_the_look_of_another(views):
    result = evenlight.correct(views / "1.png", like=views / "0.png")
    assert_array_equal(result, pixels_by_command(views / "1.png", "--like", views / "0.png"))
    assert mean_difference(result, evenlight.correct(views / "1.png")) > 0
    evenlight.edit(views / "1.png", like=views / "0.png")
    assert evenlight.read_edit(views / "1.png") == {"like": "0.png"}
    assert_array_equal(evenlight.correct(views / "1.png"), result)


def test_each_photo_has_a_result(shoot, tmp_path):
    (shoot / "b.jpg").write_bytes((shoot / "b.jpg").read_bytes()[:900])
    save(shoot / "grey.png", room()[..., 1])
    steps = []
    results = evenlight.Shoot(shoot, tmp_path / "out").correct(steps.append)
    assert statuses(results) == ["corrected", "failed", "unchanged", "corrected"]
    assert isinstance(results[1].error, evenlight.DamagedError)
    assert "b.jpg" in str(results[1].error)
    assert results[0].confidence == evenlight.estimate(shoot / "a.png").confidence
    assert results[0].doubtful == (results[0].confidence < 0.75)
    done = [step for step in steps if step.result]
    assert [(step.done, step.total) for step in done] == [(i, 4) for i in (1, 2, 3, 4)]
    assert {step.result.input for step in done} == {result.input for result in results}


def test_a_dry_run_and_a_selection(shoot, tmp_path):
    photos = evenlight.Shoot(shoot, tmp_path / "out")
    assert statuses(photos.correct(dry_run=True)) == ["planned"] * 3
    assert not (tmp_path / "out").exists()
    assert statuses(photos.correct(only=[shoot / "b.jpg"])) == ["corrected"]
    assert files_in(tmp_path / "out") == ["b.jpg"]
    with pytest.raises(ValueError, match="not among"):
        photos.correct(only=shoot / "other.jpg")
    with pytest.raises(ValueError, match="no output"):
        evenlight.Shoot(shoot).correct()


def test_progress_cancels(shoot, tmp_path):
    results = evenlight.Shoot(shoot, tmp_path / "out").correct(lambda step: step.result is None, jobs=1)
    assert statuses(results) == ["corrected", "cancelled", "cancelled"]
    assert files_in(tmp_path / "out") == ["a.png"]
    assert evenlight.Shoot(shoot, match=True).match(lambda step: False) is None


def test_what_progress_raises_reaches_the_caller(shoot, tmp_path):
    with pytest.raises(ZeroDivisionError):
        evenlight.Shoot(shoot, tmp_path / "out").correct(lambda step: step.result and 1 / 0, jobs=1)
    assert files_in(tmp_path / "out") == ["a.png"]


def test_ctrl_c_stops_a_run(shoot, tmp_path):
    def press(step):
        if step.result:
            os.kill(os.getpid(), signal.SIGINT)
            time.sleep(1)  # for the main thread to hear it

    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    try:
        with pytest.raises(KeyboardInterrupt):
            evenlight.Shoot(shoot, tmp_path / "out").correct(press, jobs=1)
    finally:
        signal.signal(signal.SIGINT, before)
    assert files_in(tmp_path / "out") == ["a.png"]


def test_edits_are_the_commands(photo, tmp_path):
    plain = pixels_by_command(photo)
    expected = pixels_by_command(photo, "--keep-warmth", "0.5", "--neutral", "20,30")
    evenlight.edit(photo, tint=40, neutral=(90, 90))
    evenlight.edit(photo, tint=None, keep_warmth=0.5, neutral=(20, 30))
    assert evenlight.read_edit(photo) == {"keep_warmth": 0.5, "neutral": ["20,30"]}
    assert_array_equal(pixels_by_command(photo), expected)
    assert_array_equal(evenlight.correct(photo), expected)
    assert_array_equal(evenlight.correct(photo, edits=False), plain)
    assert_array_equal(evenlight.correct(photo, keep_warmth=0), pixels_by_command(photo, "--keep-warmth=0"))

    with pytest.raises(ValueError, match="quality"):
        evenlight.edit(photo, tint=1, quality=50)
    with pytest.raises(TypeError):
        evenlight.edit(photo, protect=room())
    with pytest.raises(ValueError, match="takes no norm"):
        evenlight.edit(photo, tint=1, norm=2)
    assert "tint" not in evenlight.read_edit(photo)

    (tmp_path / "room.png.evenlight").write_text("{")
    with pytest.raises(evenlight.DamagedError, match=r"room\.png\.evenlight"):
        evenlight.correct(photo)
    evenlight.edit(photo, reset=True)
    assert files_in(tmp_path) == ["room.png"]


def test_a_new_edit_redoes_its_photo_alone(shoot, tmp_path):
    photos = evenlight.Shoot(shoot, tmp_path / "out")
    photos.correct()
    evenlight.edit(shoot / "a.png", tint=30)
    assert statuses(photos.correct()) == ["corrected", "skipped", "skipped"]
    assert_array_equal(load(tmp_path / "out/a.png"), pixels_by_command(shoot / "a.png"))


def test_the_manuals_examples_run(shoot, tmp_path):
    save(tmp_path / "room.jpg", room())
    save(shoot / "kitchen.jpg", room(seed=7))
    examples = [code for code in code_blocks("python.md", "python") if "evenlight.ray" not in code]
    assert b"correcting 4 4" in run(sys.executable, "-c", "\n".join(examples), cwd=tmp_path)
    assert_array_equal(
        load(tmp_path / "even.jpg"), pixels_by_command(tmp_path / "room.jpg", "--keep-warmth", "0.3")
    )
    assert len(files_in(tmp_path / "delivered")) == 4
