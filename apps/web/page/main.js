// Ties the parts of the page together.
import { $, count, latest, on, paint, reporting, say } from "./dom.js";
import { exportAllOrStop, exportPhotos } from "./export.js";
import { saving, showControls, showLights, withControl } from "./panel.js";
import { describe, download, pixels, session, upload } from "./server.js";
import { change, endGesture, settingsOf, undo } from "./settings.js";
import * as stage from "./stage.js";
import { addPhoto, markCurrent, markEdited, markFailed, photos } from "./strip.js";

let current;
let shown = {}; // the photo and size that the canvases hold
let moving; // a timer, while a slider has not yet come to rest

async function draw(photo) {
  const settings = settingsOf(photo);
  photo.size ??= await describe(photo, {}).then(({ width, height }) => ({ width, height }));
  const side = stage.sideFor(photo.size);
  const [before, after] = await Promise.all([
    shown.photo === photo && shown.side === side ? null : pixels(photo, "before", { side }),
    pixels(photo, stage.view() === "map" ? "map" : moving ? "draft" : "after", { ...settings, side }),
  ]);
  if (photo !== current) return;
  if (before) paint($("before"), before);
  paint($("after"), after);
  shown = { photo, side };
  stage.showFrame(photo.size);
  $("size").textContent = `${photo.size.width} × ${photo.size.height}`;
}

const refreshSummary = latest(async () => {
  const photo = current;
  const values = { ...settingsOf(photo), ...saving() };
  const [summary, map] = await Promise.all([
    describe(photo, values),
    pixels(photo, "map", { ...values, side: 216 }),
  ]);
  if (photo !== current) return;
  showLights(summary);
  paint($("map"), map);
  $("command").textContent = summary.command;
});

const refresh = latest(async () => {
  const photo = current;
  $("stage").ariaBusy = !moving;
  try {
    await draw(photo);
    if (!moving) refreshSummary();
  } catch (error) {
    if (!photo.size) markFailed(photo, error);
    if (photo === current) stage.showFailure(error.message);
  }
  $("stage").ariaBusy = false;
});

function showSettings() {
  showControls(
    settingsOf(current),
    (without) => edit([current], (settings) => ({ ...settings, ...without })),
  );
  stage.showSpots(settingsOf(current).neutral);
  refresh();
}

function edit(edited, how, gesture) {
  change(edited, how, gesture);
  if (!gesture) endGesture();
  markEdited(edited);
  showSettings();
}

function select(photo) {
  if (!photo || photo === current) return;
  markCurrent(current, photo);
  current = photo;
  endGesture();
  $("empty").hidden = true;
  $("panel").disabled = false;
  $("name").textContent = photo.name;
  $("size").textContent = $("command").textContent = "";
  document.title = `${photo.name} – evenlight`;
  showLights({ lights: [] });
  paint($("map"), new ImageData(1, 1));
  showSettings();
}

/** Takes a setting only if the photo can have it, so that a bad spot or mask costs nothing. */
async function tryOut(extra) {
  const photo = current;
  await describe(photo, { ...settingsOf(photo), ...extra });
  say("");
  edit([photo], (settings) => ({ ...settings, ...extra }));
}

async function addFiles(files) {
  const failures = [];
  let first;
  for (const file of files) {
    try {
      const photo = await upload(file, "photo");
      addPhoto(photo, select);
      select(first ? null : first = photo);
    } catch (error) {
      failures.push(error.message);
    }
  }
  say(failures.join("\n"), true);
}

function onFiles(button, input, action) {
  on(button, "click", () => $(input).click());
  on(input, "change", () => {
    const files = [...$(input).files];
    $(input).value = "";
    return action(files);
  });
}

function setView(name) {
  stage.setView(name);
  if (current) refresh();
}

/** A moving slider gets quick, small previews. The sharp one and the lights follow when it rests. */
function keepMoving() {
  clearTimeout(moving);
  moving = setTimeout(() => {
    moving = undefined;
    refresh();
  }, 150);
}

on("settings", "input", ({ target }) => {
  if (!target.validity.valid) return;
  if (target.type === "range") keepMoving();
  const isMatch = target.name === "match";
  if (isMatch && target.checked) say("Matching reads every photo once, which can take a while.");
  edit(isMatch ? photos : [current], (settings) => withControl(settings, target), target);
});
on("settings", "change", endGesture);
on("settings", "dblclick", ({ target }) => {
  const slider = target.closest(".slider")?.control;
  if (slider?.disabled === false) edit([current], (settings) => ({ ...settings, [slider.name]: undefined }));
});
for (const form of ["settings", "saving"]) on(form, "submit", (event) => event.preventDefault());
on("saving", "change", refreshSummary);
on("reset", "click", () => edit([current], () => ({})));
on("views", "change", ({ target }) => setView(target.value));
on("copy-to-all", "click", () => {
  // Spots and masks belong to one photo's content.
  const copied = settingsOf(current);
  edit(photos, ({ neutral, protect }) => ({ ...copied, neutral, protect }));
  say(`Copied to ${count(photos.length - 1, "other photo")}. Z undoes it.`);
});
stage.onPick((spot) => tryOut({ neutral: [...settingsOf(current).neutral ?? [], spot] }));
onFiles("add", "photo-files", addFiles);
onFiles("protect", "protect-file", async ([file]) => tryOut({ protect: await upload(file, "protect") }));
onFiles("load-light", "light-file", async ([file]) => tryOut({ light: await upload(file, "light") }));
on("save-light", "click", () => download(current, "light", settingsOf(current)));
on("download", "click", () => download(current, "file", { ...settingsOf(current), ...saving() }));
on("export-one", "click", () => exportPhotos([current]));
on("export-all", "click", () => exportAllOrStop(photos));
on("copy-command", "click", async () => {
  await navigator.clipboard.writeText($("command").textContent);
  say("Copied the command");
});
on("show-keys", "click", () => $("keys").showModal());
on("status", "click", () => say(""));

const step = (by) => () => select(photos[photos.indexOf(current) + by]);
const press = (id) => () => $(id).click();
const KEYS = {
  arrowleft: step(-1),
  arrowright: step(1),
  k: step(-1),
  j: step(1),
  b: () => setView("before"),
  c: () => setView("compare"),
  a: () => setView("after"),
  m: () => setView("map"),
  n: press("pick"),
  r: press("reset"),
  s: press("copy-to-all"),
  o: press("add"),
  e: ({ shiftKey }) => $(shiftKey ? "export-all" : "export-one").click(),
  z: () => {
    undo();
    markEdited(photos);
    if (current) showSettings();
  },
  "?": press("show-keys"),
  escape: () => stage.isPicking() ? stage.setPicking(false) : say(""),
};

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const owner = key.startsWith("arrow") ? "input, select, dialog" : "[type=number], select, dialog";
  const modified = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
  if (!KEYS[key] || modified || event.defaultPrevented || event.target.closest(owner)) return;
  event.preventDefault();
  KEYS[key](event);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") reporting(addFiles)([...event.dataTransfer.files]);
  });
}
addEventListener("resize", () => current && refresh());

for (const photo of session.photos) addPhoto(photo, select);
$("empty").hidden = photos.length > 0;
showControls({});
select(photos[0]);
