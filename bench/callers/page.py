"""The page: its server's exports, and its answers to events in Chromium."""

import json
import os
import shutil
import statistics
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import evenlight
from browser import chromium, serving

from .features import Feature
from .pictures import Pictures
from .timing import COMMAND, Row, Trial, milliseconds

OF_EXPORTS = {"match", "resize", "format"}

# Each time runs from an event to the end of the frame that shows its result.
TIME_EVENTS = """async (photos) => {
  const slider = document.querySelector("[name=strength]");
  const pen = document.getElementById("after").getContext("2d");
  const rest = (ms) => new Promise((rested) => setTimeout(rested, ms));
  const time = async (act) => {
    const start = performance.now();
    await new Promise((shown) => {
      pen.putImageData = (...given) => {
        CanvasRenderingContext2D.prototype.putImageData.apply(pen, given);
        requestAnimationFrame(() => setTimeout(shown));
      };
      act();
    });
    return performance.now() - start;
  };
  const [nexts, steps] = [[], []];
  for (let photo = 1; photo < photos; ++photo) {
    nexts.push(await time(() => document.querySelectorAll("#tiles button")[photo].click()));
    await rest(1000);
  }
  for (let step = 0; step < 40; ++step) {
    slider.value = 0.5 + step / 100;
    steps.push(await time(() => slider.dispatchEvent(new Event("input", { bubbles: true }))));
    await rest(10 + step % 17);
  }
  return [nexts, steps];
}"""


def ask(address: str, body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    request = Request(address, data, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request) as response:
        return json.load(response)


def call(feature: Feature) -> Trial | None:
    """Each trial has a new server, which has seen no photo yet. The page keeps controls in edit files."""
    asked = {name: value for name, value in feature.options.items() if name in OF_EXPORTS}
    edit: dict[str, Any] = {name: value for name, value in feature.options.items() if name not in asked}

    def trial() -> float:
        folder = shutil.copytree(feature.folder, feature.out / "shoot", copy_function=os.link)
        if edit:
            for file in feature.photos[1:] if "like" in edit else feature.photos:
                evenlight.edit(folder / file.name, **edit)
        with serving(COMMAND, folder, "-o", feature.out / "exports") as address:
            photos = [photo["id"] for photo in ask(f"{address}api/session")["photos"]]
            start = time.perf_counter()
            if feature.work == "estimate":
                for photo in photos:
                    ask(f"{address}api/photos/{photo}/summary?side=1280")
            else:
                task = ask(f"{address}api/export?{urlencode(asked)}", photos)
                while task["running"]:
                    task = ask(f"{address}api/task")
                assert {result["status"] for result in task["results"].values()} == {"corrected"}, task
            return time.perf_counter() - start

    return None if feature.work == "bytes" else trial


def rows(pictures: Pictures) -> Iterator[Row]:
    photos = 4
    folder = pictures.folder / "shoot"
    folder.mkdir()
    for i in range(photos):
        shutil.copy(pictures.of_size("24").jpeg, folder / f"{i}.jpg")
    with (
        serving(COMMAND, folder) as address,
        chromium() as browser,
        browser.new_page(viewport={"width": 1920, "height": 1080}) as page,
    ):
        page.goto(address)
        page.wait_for_selector("#lights li")
        page.wait_for_timeout(2000)  # for the filmstrip
        times = page.evaluate(TIME_EVENTS, photos)
    for name, own in zip(["Page: next photo", "Page: slider"], times, strict=True):
        yield [name, milliseconds(statistics.median(own) / 1000), "", ""]
