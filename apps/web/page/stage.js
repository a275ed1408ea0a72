// The photo itself: its views, the divider, and neutral spots.
import { $, element, on } from "./dom.js";

export const view = () => $("frame").dataset.view;

export function setView(name) {
  $("frame").dataset.view = name;
  $("views").querySelector(`[value=${name}]`).checked = true;
}

/** The pixels along the photo's longer side on this screen, in steps so that resizing seldom reloads. */
export function sideFor({ width, height }) {
  const scale = Math.min($("stage").clientWidth / width, $("stage").clientHeight / height);
  return Math.ceil(Math.max(width, height) * scale * devicePixelRatio / 128) * 128 || 128;
}

export function showFrame({ width, height }) {
  $("frame").style.setProperty("--shape", width / height);
  $("frame").hidden = false;
  $("failure").hidden = true;
}

export function showFailure(message) {
  $("failure").textContent = message;
  $("failure").hidden = false;
  $("frame").hidden = true;
}

function place(marker, spot) {
  [marker.style.left, marker.style.top] = spot.split(",");
  return marker;
}

export function showSpots(spots = []) {
  $("pins").replaceChildren(...spots.map((spot, i) => place(element("span", `${i + 1}`), spot)));
}

on("split", "input", () => $("frame").style.setProperty("--split", `${$("split").value}%`));

let cross = [50, 50];
const crossSpot = () => cross.map((at) => `${Number(at.toFixed(1))}%`).join(",");

function moveCross(x, y) {
  cross = [x, y].map((at) => Math.min(100, Math.max(0, at)));
  place($("cross"), crossSpot());
}

function follow(pointer) {
  const { left, top, width, height } = $("picker").getBoundingClientRect();
  moveCross(100 * (pointer.clientX - left) / width, 100 * (pointer.clientY - top) / height);
}

export const isPicking = () => !$("picker").hidden;

export function setPicking(picking) {
  $("picker").hidden = !picking;
  $("pick").ariaPressed = picking;
  moveCross(...cross);
  (picking ? $("picker") : $("pick")).focus();
}

export function onPick(action) {
  on("picker", "click", (event) => {
    if (event.detail > 0) follow(event); // and not Enter
    setPicking(false);
    return action(crossSpot());
  });
}

on("pick", "click", () => setPicking(!isPicking()));
on("picker", "pointermove", follow);
on("picker", "keydown", (event) => {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!step) return;
  event.preventDefault();
  moveCross(...cross.map((at, axis) => at + step[axis] * (event.shiftKey ? 10 : 1)));
});
