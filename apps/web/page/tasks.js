// Matching and exporting. The server runs one at a time, and says how far it is.
import { matching, saving } from "./delivery.js";
import { $, count, on, queue, say } from "./dom.js";
import { save } from "./edits.js";
import { get, photos, post, session } from "./server.js";

const STAGES = { looking: "Reading", matching: "Matching", correcting: "Exporting" };

/** Runs an action once the server is free. */
export const whenFree = queue();

async function follow(state) {
  try {
    for (; state.running; state = await get("task")) {
      const { stage, done, total, cancelled } = state;
      $("progress").hidden = false;
      Object.assign($("progress-bar"), { max: total || 1, value: done ?? 0 });
      $("progress-text").textContent = cancelled
        ? "Stopping"
        : stage
        ? `${STAGES[stage]}${stage === "matching" ? "" : `: ${done} of ${total}`}`
        : "Starting";
    }
  } finally {
    $("progress").hidden = true;
  }
  if (state.error) throw new Error(state.error);
  return state;
}

// One that was started before the page was loaded.
if (session.busy) whenFree(async () => follow(await get("task")));
on("cancel", "click", () => post("cancel"));

export const isMatched = (photo) => $("match").checked || photo.group || photo.edit.group || photo.edit.like;

export const match = () =>
  whenFree(async () => {
    const { groups } = await follow(await post("match", matching()));
    if (photos.length && Object.keys(groups).length === 0) {
      return say("Matching was stopped. An export finishes it.");
    }
    for (const photo of photos) {
      if (photo.group || groups[photo.id] || photo.edit.like) ++photo.version;
      photo.group = groups[photo.id] ?? 0;
    }
    if ($("match").checked && !photos.some(({ group }) => group)) say("No two photos show the same place.");
  });

function mayReplace(clashes) {
  const which = clashes.length === 1 ? clashes[0].name : count(clashes.length, "photo");
  $("question").textContent = `${session.output} already has another version of ${which}.`;
  $("replace").returnValue = "";
  $("replace").showModal();
  return new Promise((resolve) => {
    $("replace").onclose = () => resolve($("replace").returnValue === "replace");
  });
}

function report(chosen, results) {
  const all = chosen.map(({ id }) => results[id]);
  const written = chosen.filter(({ exported }) => exported).map(({ id }) => results[id]);
  const kept = all.filter(({ exists }) => exists);
  const left = all.filter(({ status }) => status === "cancelled");
  const failures = all.filter(({ error, exists }) => error && !exists).map(({ error }) => error);
  const dropped = [...new Set(all.flatMap(({ dropped }) => dropped))];
  const lines = [
    written.length === 1
      ? `Exported ${written[0].output}`
      : `Exported ${count(written.length, "photo")} to ${session.output}`,
    kept.length && `Kept ${count(kept.length, "existing file")}`,
    left.length && `Stopped with ${count(left.length, "photo")} to go`,
    dropped.length && `Not carried over: ${dropped.join(", ")}`,
    ...failures,
  ];
  say(lines.filter(Boolean).join("\n"), failures.length > 0);
}

/** Nothing that the user may want is replaced without asking. */
export async function exportPhotos(chosen) {
  if (!$("saving").reportValidity()) return;
  const options = { ...matching(), ...saving() };
  const run = async (some, more) =>
    follow(await post("export", { ...options, ...more }, some.map(({ id }) => id)));
  await save();
  await whenFree(async () => {
    say("");
    const { results, cancelled } = await run(chosen);
    const clashes = chosen.filter(({ id }) => results[id].exists);
    if (clashes.length && !cancelled && await mayReplace(clashes)) {
      Object.assign(results, (await run(clashes, { overwrite: true })).results);
    }
    for (const photo of chosen) {
      const { status, error, exists } = results[photo.id];
      photo.exported = !error && status !== "cancelled";
      photo.failure = exists ? undefined : error;
    }
    report(chosen, results);
  });
}
