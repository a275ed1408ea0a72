// Each photo's edit: the options that differ from the defaults. The server saves them beside the photo.
import { $, count, queue } from "./dom.js";
import { photos, post, session } from "./server.js";

const past = []; // for each step, the edits that it replaced
let lastGesture;
const changed = new Set();
const inTurn = queue();

export const isEdited = (photo) => Object.keys(photo.edit).length > 0;

function set(photo, edit) {
  photo.edit = edit;
  changed.add(photo);
}

/** Changes within one `gesture`, such as the drag of a slider, are undone together. */
export function change(edited, how, gesture) {
  if (gesture === undefined || gesture !== lastGesture) {
    past.push(new Map(edited.map((one) => [one, one.edit])));
  }
  lastGesture = gesture;
  const isSet = ([, value]) => value !== undefined && value.length !== 0;
  for (const photo of edited) {
    if (!photo.damage) set(photo, Object.fromEntries(Object.entries(how(photo.edit, photo)).filter(isSet)));
  }
}

export function endGesture() {
  lastGesture = undefined;
}

export function undo() {
  endGesture();
  for (const [photo, edit] of past.pop() ?? []) if (!photo.damage) set(photo, edit);
}

/** Has a damaged edit file removed. */
export const discard = (photo) => set(photo, {});

function showUnsaved() {
  const reasons = photos.map((photo) => photo.unsaved).filter(Boolean);
  $("unsaved").hidden = reasons.length === 0;
  $("unsaved").textContent = `The edits of ${count(reasons.length, "photo")} could not be saved, ` +
    `and last only until evenlight serve stops. ${reasons[0]}`;
}

const actsAfterMatching = (name) =>
  name !== "local" && name !== "light" &&
  session.options.some((option) => option.name === name && option.group === "control");

/** Whether saving this edit may change other photos. Matching a large shoot again takes seconds. */
function bearsOnOthers(photo, edit) {
  const differs = (name) => JSON.stringify(edit[name]) !== JSON.stringify(photo.saved[name]);
  return photo.damage || !Object.keys({ ...photo.saved, ...edit }).filter(differs).every(actsAfterMatching) ||
    photos.some((other) => other.edit.like && other.edit.like === pathTo(photo, other));
}

/**
 * Sends what has changed, and returns the photos whose change bears on others. If the server refuses the changes,
 * they are taken back.
 */
export const save = () =>
  inTurn(async () => {
    const sent = new Map([...changed].map((photo) => [photo, photo.edit]));
    changed.clear();
    if (sent.size === 0) return [];
    const weighty = [...sent.keys()].filter((photo) => bearsOnOthers(photo, sent.get(photo)));
    try {
      const { unsaved } = await post(
        "edits",
        {},
        Object.fromEntries([...sent].map(([{ id }, edit]) => [id, edit])),
      );
      for (const [photo, saved] of sent) {
        Object.assign(photo, { saved, unsaved: unsaved[photo.id], damage: undefined, exported: false });
        ++photo.version;
      }
    } catch (error) {
      for (const photo of sent.keys()) photo.edit = photo.saved;
      throw error;
    }
    showUnsaved();
    return weighty;
  });

/** The path of `leader` from the folder of `photo`, as the option "like" has it. */
export function pathTo(leader, photo) {
  const [to, from] = [leader.name.split("/"), photo.name.split("/").slice(0, -1)];
  while (from.length && to.length > 1 && from[0] === to[0]) for (const path of [to, from]) path.shift();
  return [...from.map(() => ".."), ...to].join("/");
}

/** The photo that this one is to look like, if that is on the page. */
export function leaderOf(photo) {
  if (photo.edit.like) return photos.find((other) => pathTo(other, photo) === photo.edit.like);
}
