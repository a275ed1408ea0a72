"""The page, in Chromium."""

import base64
import io
import json
import os
import re

import numpy as np
import pytest
from browser import chromium, serving
from numpy.testing import assert_array_equal
from playwright.sync_api import expect
from support import COMMAND, ROOT, files_in, load, mean_difference, needs, pixels_by_command, room, run, save

pytestmark = needs("chromium")

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def visit(browser, serve):
    troubles = []
    with browser.new_context(viewport={"width": 1280, "height": 860}) as context:

        def opened(*words, address=None):
            page = context.new_page()
            page.on("pageerror", lambda error: troubles.append(error.message))
            page.on("console", lambda line: "Security Policy" in line.text and troubles.append(line.text))
            page.goto(address or serve(*words))
            settle(page)
            return page

        yield opened
    assert troubles == []


@pytest.fixture
def page(visit, shoot):
    return visit(shoot.name)


def settle(page):
    """Waits until all changes are saved and shown."""
    expect(page.locator("#stage")).to_have_attribute("aria-busy", "false")


def edit_of(path):
    file = path.with_name(path.name + ".evenlight")
    return json.loads(file.read_text())["options"] if file.exists() else {}


def unedited(path, *options):
    return pixels_by_command(path, "--no-edits", *options)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tile(page, name):
    return page.locator("#tiles button", has=page.get_by_text(name, exact=True))


def on_photo(page, x, y):
    box = page.locator("#frame").bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def views_of_one_room(folder):
    for name, left in ("left", 0), ("right", 120):
        save(folder / f"{name}.png", room(720, 400)[:, left : left + 600])
    return folder


def shown(page, canvas="after"):
    settle(page)
    address = page.locator(f"#{canvas}").evaluate("canvas => canvas.toDataURL()")
    return load(io.BytesIO(base64.b64decode(address.split(",")[1])))[..., :3]


def doubting_weights(path):
    """The built-in weights, with a verdict of 27% for every picture."""
    file = bytearray((ROOT / "models/field.safetensors").read_bytes())
    start = 8 + int.from_bytes(file[:8], "little")
    tensors = json.loads(file[8:start])
    for name, values in ("verdict.weight", 0), ("verdict.bias", [9, -1]):
        first, end = tensors[name]["data_offsets"]
        kind = {"F16": "<f2", "F32": "<f4"}[tensors[name]["dtype"]]
        np.frombuffer(memoryview(file)[start + first : start + end], kind)[:] = values
    path.write_bytes(file)
    return path


def test_doubt_and_edits_are_marked_and_can_be_filtered(visit, shoot, tmp_path):
    weights = doubting_weights(tmp_path / "doubting.safetensors")
    save(shoot / "a.png", room(600, 400)[..., 1])  # grey, so it is not judged
    run(COMMAND, "edit", shoot / "upstairs/c.png", "--tint", "30", "--no-judge")
    page = visit(shoot.name, "--weights", weights)
    expect(page.locator("#command")).to_contain_text(f"--weights {weights}")
    expect(page.locator("#doubt")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#doubt")).to_be_visible()
    expect(page.locator("#confidence")).to_have_text(re.compile("Confidence 2[67]%"))
    page.keyboard.press("g")
    for choice, name in ("doubtful", "b.jpg"), ("edited", "c.png"):
        page.locator("#filter").select_option(choice)
        expect(page.locator("#tiles button")).to_have_text([name])
        expect(page.locator("#tiles button")).to_have_class(choice)
    expect(page.locator("#tiles canvas")).to_have_attribute("width", "256")
    expected = pixels_by_command(shoot / "upstairs/c.png", "--resize", "256")
    assert mean_difference(shown(page, "tiles canvas"), expected) < 1.5


def test_shows_the_photo_before_and_after_with_its_lights(page, shoot):
    assert_array_equal(shown(page, "before"), load(shoot / "a.png"))
    assert_array_equal(shown(page), pixels_by_command(shoot / "a.png"))
    expect(page.locator("#strip button")).to_have_text(["a.png", "b.jpg", "c.png"])
    expect(page.locator("#lights li").first).to_contain_text(re.compile(r"\d{4} K"))
    expect(page.locator("#size")).to_have_text("600 × 400")


def test_the_divider_follows_the_pointer(page):
    frame = page.locator("#frame")

    def seen(view):
        page.get_by_text(view, exact=True).first.click()
        return load(io.BytesIO(frame.screenshot()))[60:200]

    frame.click(position={"x": frame.bounding_box()["width"] / 4, "y": 300})
    both, before, after = seen("Compare"), seen("Before"), seen("After")
    quarter = both.shape[1] // 4
    assert_array_equal(both[:, : quarter - 5], before[:, : quarter - 5])
    assert_array_equal(both[:, quarter + 5 :], after[:, quarter + 5 :])
    assert mean_difference(before, after) > 1


def test_every_control_acts_as_its_option_and_is_saved(page, shoot):
    page.get_by_text("Found by").click()
    page.get_by_label("Method").select_option("shades-of-grey")
    page.get_by_label("Norm").fill("3")
    sliders = {
        "strength": 0.8,
        "local": 0.3,
        "keep-warmth": 0.2,
        "temperature": -500,
        "tint": 12,
        "brighten": 1,
    }
    expect(page.locator("#sliders input")).to_have_count(len(sliders))
    for name, value in sliders.items():
        page.locator(f"[name={name}]").fill(str(value))
    edit = sliders | {"method": "shades-of-grey", "norm": 3}
    expected = unedited(shoot / "a.png", *[f"--{name}={value}" for name, value in edit.items()])
    assert_array_equal(shown(page), expected)
    assert edit_of(shoot / "a.png") == edit
    page.reload()
    assert_array_equal(shown(page), expected)

    button(page, "Reset").click()
    page.get_by_text("Found by").click()
    page.get_by_label("Judge").uncheck()
    expect(page.get_by_label("Norm")).to_be_hidden()
    assert_array_equal(shown(page), unedited(shoot / "a.png", "--no-judge"))
    page.keyboard.press("z")
    settle(page)
    assert not (shoot / "a.png.evenlight").exists()
    page.keyboard.press("z")
    settle(page)
    assert edit_of(shoot / "a.png") == edit


def test_a_moving_slider_gets_a_draft_and_a_resting_one_a_sharp_preview(visit, tmp_path):
    path = save(tmp_path / "large/room.png", room(900, 600))
    page = visit("large")
    with page.expect_response(re.compile(r"/draft\?.*strength=0.5")):
        page.locator("[name=strength]").fill("0.5")
    assert_array_equal(shown(page), unedited(path, "--strength", "0.5"))


def opacity_while_held(page, request, action):
    held = []
    page.route(re.compile(request), lambda route: held.append(route))
    with page.expect_request(re.compile(request)):
        action()
    finished = (
        "frame => (frame.getAnimations().forEach((one) => one.finish()), getComputedStyle(frame).opacity)"
    )
    return float(page.locator("#frame").evaluate(finished))


def test_a_photo_that_is_out_of_date_is_dimmed_but_not_under_a_slider(page):
    assert opacity_while_held(page, "/api/edits", lambda: page.locator("[name=tint]").fill("20")) < 1
    assert opacity_while_held(page, "/draft", lambda: page.locator("[name=strength]").fill("0.5")) == 1


def test_the_photo_is_not_dimmed_while_the_shoot_is_matched(page):
    page.route(re.compile("/api/match"), lambda route: route.fulfill(json={"running": True}))
    assert opacity_while_held(page, "/api/task", page.locator("#match").check) == 1


def test_the_next_photo_is_there_before_it_is_asked_for(page, shoot):
    page.wait_for_load_state("networkidle")
    page.route(re.compile("/api/"), lambda route: route.abort())
    page.keyboard.press("ArrowRight")
    assert_array_equal(shown(page), pixels_by_command(shoot / "b.jpg", "--format", "png"))


def test_a_thumbnail_stands_in_for_a_photo_that_is_still_loading(visit, shoot):
    for number in range(3):
        save(shoot / f"a{number}.png", room(600, 400, 7))
    page = visit(shoot.name)
    last = tile(page, "c.png")
    expect(last.locator("canvas")).to_have_attribute("width", "256")
    held = []
    page.route(re.compile("/after"), lambda route: held.append(route))
    last.click()
    expect(page.locator("#after")).to_have_attribute("width", "256")
    address = "canvas => canvas.toDataURL()"
    assert page.locator("#after").evaluate(address) == last.locator("canvas").evaluate(address)
    page.unroute_all()
    assert_array_equal(shown(page), pixels_by_command(shoot / "upstairs/c.png"))


def test_takes_over_what_the_browser_holds_from_0_2_0(page, shoot):
    run(COMMAND, "edit", shoot / "b.jpg", "--tint", "7")
    old = {"strength": "0.8", "judge": "false", "neutral": ["10%,20%"], "match": "true"}
    page.evaluate(
        """async (old) => {
          const { session, photos } = await import("./server.js");
          const held = { [photos[0].id]: old, [photos[1].id]: { tint: "50" } };
          localStorage.setItem(`evenlight ${session.id}`, JSON.stringify(held));
        }""",
        old | {"protect": {"id": "1", "name": "mask.png"}},
    )
    page.reload()
    expect(page.locator("#status")).to_contain_text("a.png: add its mask or light again")
    assert edit_of(shoot / "a.png") == {"strength": 0.8, "judge": False, "neutral": ["10%,20%"]}
    assert edit_of(shoot / "b.jpg") == {"tint": 7}
    expect(page.locator("#match")).to_be_checked()
    button(page, "Reset").click()
    settle(page)
    page.reload()
    settle(page)
    assert edit_of(shoot / "a.png") == {}


def test_a_damaged_edit_is_shown_and_goes_only_when_asked(visit, shoot):
    (shoot / "a.png.evenlight").write_text('{"format": "evenl')
    page = visit(shoot.name)
    expect(page.locator("#reason")).to_contain_text("a.png.evenlight: ")
    expect(tile(page, "a.png")).to_have_class("failed")
    page.keyboard.press("r")
    settle(page)
    assert (shoot / "a.png.evenlight").exists()
    button(page, "Discard the damaged edit").click()
    assert_array_equal(shown(page), pixels_by_command(shoot / "a.png"))


@needs("setpriv")
def test_a_locked_folder_says_so_and_its_edits_are_exported(visit, shoot, tmp_path):
    shoot.chmod(0o555)
    like_any_user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] * (os.geteuid() == 0)
    with serving(COMMAND, shoot, "-o", tmp_path / "out", through=like_any_user) as address:
        page = visit(address=address)
        page.locator("[name=tint]").fill("20")
        expect(page.locator("#unsaved")).to_contain_text("The edits of 1 photo could not be saved")
        page.keyboard.press("e")
        expect(page.locator("#status")).to_contain_text("Exported")
    shoot.chmod(0o755)
    assert_array_equal(load(tmp_path / "out/a.png"), unedited(shoot / "a.png", "--tint", "20"))


def test_matching_shows_and_exports_what_its_command_makes(visit, tmp_path):
    flat = views_of_one_room(tmp_path / "the 'flat'")
    page = visit(flat.name)
    page.get_by_label("Match the shoot").check()
    page.locator("[name=local]").fill("0.8")
    button(page, "Copy settings to all").click()
    page.get_by_label("sRGB").check()
    settle(page)
    expect(page.locator("#matched")).to_have_text("with 1 other")
    button(page, "Export all").click()
    expect(page.locator("#status")).to_contain_text("Exported 2 photos")

    (flat / "corrected").rename(tmp_path / "exported")
    run("/bin/sh", "-c", page.locator("#command").inner_text(), cwd=tmp_path, env={"PATH": COMMAND.parent})
    for name in "left.png", "right.png":
        assert (tmp_path / "exported" / name).read_bytes() == (flat / "corrected" / name).read_bytes()
    assert_array_equal(shown(page), load(tmp_path / "exported/left.png"))
    assert mean_difference(shown(page), pixels_by_command(flat / "left.png")) > 0


def test_only_what_matching_looks_at_matches_again(visit, tmp_path):
    folder = views_of_one_room(tmp_path / "views")
    page = visit("views")
    page.locator("#match").check()
    settle(page)
    asked = []
    page.on("request", lambda request: "/api/match" in request.url and asked.append(request))
    for name, count in ("strength", 0), ("local", 1):
        page.locator(f"[name={name}]").fill("0.5")
        settle(page)
        run(COMMAND, "correct", folder, "-o", tmp_path / name, "--match")
        assert mean_difference(shown(page), load(tmp_path / name / "left.png")) < 0.1
        assert len(asked) == count


def test_a_selection_is_made_a_group_or_like_one_photo(visit, tmp_path):
    flat = views_of_one_room(tmp_path / "flat")
    save(flat / "upstairs/other.png", room(600, 400, 5))
    page = visit("flat")
    tile(page, "right.png").click(modifiers=["Shift"])
    button(page, "Make a group").click()
    expect(page.locator("#matched")).to_have_text("with 1 other")
    assert edit_of(flat / "left.png") == edit_of(flat / "right.png") == {"group": "1"}
    page.keyboard.press("z")

    page.locator("[name=temperature]").fill("1500")
    page.keyboard.press("Escape")
    tile(page, "other.png").click(modifiers=["Control"])
    button(page, "Like this one").click()
    tile(page, "other.png").click()
    followed = shown(page)
    assert edit_of(flat / "upstairs/other.png") == {"like": "../left.png"}
    assert edit_of(flat / "right.png") == {}
    expect(page.locator("[name=temperature]")).to_have_value("1500")
    run(COMMAND, "correct", flat, "-o", tmp_path / "out")
    assert_array_equal(followed, load(tmp_path / "out/upstairs/other.png"))
    assert mean_difference(followed, unedited(flat / "upstairs/other.png")) > 1


def test_a_click_makes_a_spot_neutral(visit, tmp_path):
    pixels = room(600, 400)
    pixels[80:120, 130:170] = (190, 160, 170)
    pixels[280:320, 430:470] = 0
    path = save(tmp_path / "card/card.png", pixels)
    page = visit("card")

    def pick(share, reach):
        button(page, "Pick neutral").click()
        page.locator("#reach").select_option(reach)
        page.mouse.click(*on_photo(page, share, share))

    for reach in "", "10%", "all":
        pick(0.25, reach)
        assert np.ptp(shown(page)[100, 150]) <= 3
        assert edit_of(path)["neutral"][0].split(",")[2:] == reach.split()
        pick(0.75, reach)
        expect(page.locator("#status")).to_contain_text("black")
        expect(page.locator("#pins span")).to_have_count(1)
        page.get_by_role("button", name="Remove Neutral 1").click()
        settle(page)
        assert edit_of(path) == {}


def test_the_brush_stores_strokes(page, shoot):
    plain = shown(page)
    button(page, "Brush").click()
    for effect in "neutral", "as-shot", "cooler", "warmer":
        page.get_by_label("Effect").select_option(effect)
        page.mouse.move(*on_photo(page, 0.1, 0.1))
        page.mouse.down()
        page.mouse.move(*on_photo(page, 0.3, 0.1), steps=5)
        page.mouse.up()
        painted = shown(page)
        [stroke] = edit_of(shoot / "a.png")["brush"]
        assert re.fullmatch(rf"{effect} 4% (9\.9|10)\S+ .+ (29\.9|30)\S+", stroke)
        assert_array_equal(painted, unedited(shoot / "a.png", "--brush", stroke))
        assert mean_difference(painted[20:60, 60:180], plain[20:60, 60:180]) > 0
        button(page, "Reset").click()


def test_shows_the_exports_own_pixels_at_100_percent_and_pans(visit, tmp_path):
    path = save(tmp_path / "large/room.png", room(2400, 1600))
    expected = pixels_by_command(path)
    page = visit("large")
    page.keyboard.press("a")
    settle(page)
    page.mouse.dblclick(*on_photo(page, 0.5, 0.5))

    def corner():
        expect(page.locator("#after-detail")).to_be_visible()
        settle(page)
        x, y = page.locator("#pane").evaluate("pane => [pane.scrollLeft, pane.scrollTop]")
        seen = load(io.BytesIO(page.locator("#pane").screenshot()))[:500, :900, :3]
        assert_array_equal(seen, expected[y : y + 500, x : x + 900])
        return x, y

    x, y = corner()
    page.mouse.move(700, 500)
    page.mouse.down()
    with page.expect_response(re.compile("/detail/after")):
        page.mouse.move(300, 300)
    page.mouse.up()
    assert corner() == (x + 400, y + 200)


def test_a_shoot_of_2000_photos_has_few_tiles_and_its_export_can_be_stopped(visit, tmp_path):
    first = save(tmp_path / "many/0000.jpg", room(600, 400))
    for number in range(1, 2000):
        os.link(first, first.with_stem(f"{number:04}"))
    page = visit("many")
    page.keyboard.press("g")
    page.locator("#strip").evaluate("strip => strip.scrollTo(0, strip.scrollHeight)")
    expect(tile(page, "1999.jpg").locator("canvas")).to_have_attribute("width", "256")
    assert page.locator("#tiles button").count() < 50
    page.keyboard.press("Control+a")
    button(page, "Export 2000").click()
    expect(page.locator("#progress")).to_contain_text(re.compile(r"Exporting: [1-9]\d* of 2000"))
    button(page, "Stop").click()
    expect(page.locator("#status")).to_contain_text("Stopped with")
    expect(page.locator("#status")).to_contain_text(
        f"with {2000 - len(files_in(tmp_path / 'many/corrected'))} "
    )


def test_a_whole_shoot_by_keyboard(page, shoot, tmp_path):
    press = page.keyboard.press
    press("ArrowRight")
    settle(page)
    for _ in range(30):
        press("Tab")
        if page.evaluate("document.activeElement.name") == "strength":
            break
    for key in "ArrowLeft", "ArrowLeft":
        press(key)
    settle(page)
    assert edit_of(shoot / "b.jpg") == {"strength": 0.98}
    for key in "s", "j":
        press(key)
    settle(page)
    for key in "n", "Shift+ArrowUp", "Enter":
        press(key)
    settle(page)
    assert edit_of(shoot / "upstairs/c.png") == {"strength": 0.98, "neutral": ["50%,40%"]}
    press("z")
    settle(page)

    press("Shift+E")
    expect(page.get_by_role("status")).to_contain_text("Exported 3 photos")
    (shoot / "corrected").rename(tmp_path / "exported")
    run(COMMAND, "correct", shoot, "-o", tmp_path / "expected", "--no-edits", "--strength", "0.98")
    assert files_in(tmp_path / "exported") == files_in(tmp_path / "expected")
    for name in files_in(tmp_path / "expected"):
        assert_array_equal(load(tmp_path / "exported" / name), load(tmp_path / "expected" / name))


def test_the_light_map(page, shoot, tmp_path):
    run(COMMAND, "estimate", shoot / "a.png", "--map", tmp_path / "map.png")
    page.set_viewport_size({"width": 1280, "height": 1000})
    page.keyboard.press("m")
    assert_array_equal(shown(page), load(tmp_path / "map.png"))


def test_asks_before_it_replaces_an_export(page, shoot):
    output = save(shoot / "corrected/a.png", room(seed=4))
    page.keyboard.press("e")
    page.get_by_role("button", name="Keep", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("Kept 1 existing file")
    assert_array_equal(load(output), room(seed=4))
    page.get_by_role("button", name="Export", exact=True).click()
    page.get_by_role("button", name="Replace").click()
    expect(page.get_by_role("status")).to_have_text("Exported shoot/corrected/a.png")
    assert_array_equal(load(output), pixels_by_command(shoot / "a.png"))


def test_dropped_photos_and_their_names_stay_text(visit, photo):
    page = visit()
    expect(page.get_by_text("Drop photos here")).to_be_visible()
    name = "<img src=x onerror=alert(1)> & 'é'.png"
    page.evaluate(
        """(files) => {
          const dataTransfer = new DataTransfer();
          for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [["<b>notes.txt", list(b"some words")], [name, list(photo.read_bytes())]],
    )
    expect(page.get_by_role("status")).to_contain_text("<b>notes.txt: ")
    expect(page.locator("#strip button")).to_have_text([name])
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename.endswith("-evenlight.png")
    assert_array_equal(load(download.value.path()), pixels_by_command(photo))


def test_a_saved_light_fits_another_photo(page, shoot, tmp_path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save light").click()
    download.value.save_as(tmp_path / "a.light")
    page.get_by_role("button", name="c.png").click()
    page.locator("#light-file").set_input_files(tmp_path / "a.light")
    expect(page.locator("#extras")).to_contain_text("Saved light")
    assert_array_equal(shown(page), unedited(shoot / "upstairs/c.png", "--light", tmp_path / "a.light"))


def test_a_damaged_photo_is_named_and_the_others_are_exported(visit, shoot):
    (shoot / "0.jpg").write_bytes((shoot / "b.jpg").read_bytes()[:900])
    page = visit(shoot.name)
    expect(page.locator("#reason")).to_contain_text("0.jpg: ")
    page.get_by_role("button", name="Export all").click()
    expect(page.get_by_role("status")).to_contain_text(re.compile(r"Exported 3 photos.*0\.jpg: ", re.DOTALL))
    assert files_in(shoot / "corrected") == ["a.png", "b.jpg", "upstairs/c.png"]
