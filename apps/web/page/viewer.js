// Keeps the screen in step with the current photo.
import { $, busily, latest, paint } from "./dom.js";
import { showGroup, showLights } from "./panel.js";
import { previewOf } from "./previews.js";
import { pixels } from "./server.js";
import * as stage from "./stage.js";
import { isGrid, neighbour } from "./strip.js";
import { thumbnailOf } from "./thumbnails.js";
import { showSpots } from "./tools.js";

const PATIENCE = 30; // milliseconds, after which a thumbnail stands in for the photo

let photo;
let drawn; // the photo whose pixels are on the screen
let trial; // the value of a slider that is moving
let turn = 0; // grows with each change, so that a late answer is not shown

const prefetch = latest(async () => {
  const from = photo;
  for (const next of [1, -1, 2].map(neighbour)) {
    // A photo that fails says so when it is opened.
    if (next && from === photo && !trial && !isGrid()) await previewOf(next, stage.fit()).catch(() => {});
  }
});

export const refreshDetail = busily(latest(async () => {
  const mine = turn;
  if (stage.isZoomed() && !trial && !$("frame").hidden) await stage.showDetail(photo, () => mine === turn);
}));

const drawDraft = latest(async () => {
  const mine = photo;
  if (!trial) return;
  const picture = await pixels(mine, stage.view() === "map" ? "map" : "draft", { ...stage.fit(), ...trial });
  if (trial && mine === photo) paint($("after"), picture);
});

async function draw(shown, isWanted) {
  const fit = stage.fit();
  const { before, after, summary, map } = await previewOf(shown, fit);
  const large = stage.view() === "map" ? await pixels(shown, "map", { ...fit, map: fit.height }) : after;
  if (!isWanted()) return;
  drawn = shown;
  paint($("before"), before);
  paint($("after"), large);
  paint($("map"), map);
  stage.hideDetail();
  stage.showFrame(summary);
  showSpots(shown.edit.neutral, summary);
  showLights(summary);
  showGroup(shown);
  $("size").textContent = `${summary.width} × ${summary.height}`;
  prefetch();
  refreshDetail();
}

const drawLatest = latest(async () => {
  const mine = turn;
  if (!photo || trial) return;
  try {
    await draw(photo, () => mine === turn);
  } catch (error) {
    if (mine !== turn) return;
    drawn = photo;
    stage.showFailure(error.message, Boolean(photo.damage));
  }
});

export const refresh = busily(() => {
  ++turn;
  return drawLatest();
});

/** A held key outruns the decoder, and the screen would stay on the first photo. */
function drawStandIn() {
  const picture = thumbnailOf(photo);
  if (drawn === photo || !picture || stage.isZoomed() || ["before", "map"].includes(stage.view())) return;
  drawn = photo;
  for (const canvas of ["before", "after"]) paint($(canvas), picture);
  stage.showFrame(picture);
  showSpots([], picture);
}

export function show(next) {
  photo = next;
  setTimeout(drawStandIn, PATIENCE);
  tryOut();
  $("name").textContent = photo.name;
  $("size").textContent = "";
  document.title = `${photo.name} – evenlight`;
  showLights({ lights: [] });
  paint($("map"), new ImageData(1, 1));
  return refresh();
}

/** A moving slider gets quick, small previews, until this is called with nothing. */
export function tryOut(options) {
  trial = options;
  $("stage").classList.toggle("drafting", Boolean(trial));
  if (!trial) return;
  ++turn;
  stage.hideDetail();
  return drawDraft();
}
