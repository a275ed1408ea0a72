// Writes photos at full size. Nothing is replaced without asking.
import { $, count, say } from "./dom.js";
import { saving } from "./panel.js";
import { save, session } from "./server.js";
import { settingsOf } from "./settings.js";
import { markFailed } from "./strip.js";

let run;

function mayReplace(clashes) {
  const which = clashes.length === 1 ? clashes[0].name : count(clashes.length, "photo");
  $("question").textContent = `${session.output} already has another version of ${which}.`;
  $("replace").returnValue = "";
  $("replace").showModal();
  return new Promise((resolve) => {
    $("replace").onclose = () => resolve($("replace").returnValue === "replace");
  });
}

/** Returns the photos whose outputs exist. */
async function write(photos, options) {
  const clashes = [];
  for (const [i, photo] of photos.entries()) {
    if (run.stopped) break;
    say(`Exporting ${i + 1} of ${photos.length}: ${photo.name}`);
    try {
      run.written.push((await save(photo, { ...settingsOf(photo), ...options })).path);
      photo.button.classList.add("exported");
      photo.button.classList.remove("failed");
    } catch (error) {
      if (error.exists) {
        clashes.push(photo);
      } else {
        run.failures.push(error.message);
        markFailed(photo, error);
      }
    }
  }
  return clashes;
}

export async function exportPhotos(photos) {
  if (run || !$("saving").reportValidity()) return;
  run = { written: [], failures: [], stopped: false };
  $("export-all").textContent = "Stop";
  const options = saving();
  let kept = await write([...photos], options);
  if (kept.length && !run.stopped && await mayReplace(kept)) {
    kept = await write(kept, { ...options, overwrite: true });
  }
  const { written, failures, stopped } = run;
  run = undefined;
  $("export-all").textContent = "Export all";
  const lines = [
    written.length === 1
      ? `Exported ${written[0]}`
      : `Exported ${count(written.length, "photo")} to ${session.output}`,
    kept.length && `Kept ${count(kept.length, "existing file")}`,
    stopped && "Stopped",
    ...failures,
  ];
  say(lines.filter(Boolean).join("\n"), failures.length > 0);
}

export function exportAllOrStop(photos) {
  if (!run) return exportPhotos(photos);
  run.stopped = true;
}
