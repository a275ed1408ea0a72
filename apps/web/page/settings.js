// Each photo's settings: only what differs from the defaults. The browser keeps them between visits.
import { session } from "./server.js";

const key = `evenlight ${session.id}`;
let all = JSON.parse(localStorage.getItem(key) ?? "{}");
const past = [];
let lastGesture;

export const settingsOf = (photo) => all[photo.id] ?? {};

/** Changes within one `gesture`, such as the drag of a slider, are undone together. */
export function change(photos, edit, gesture) {
  if (gesture === undefined || gesture !== lastGesture) past.push(all);
  lastGesture = gesture;
  all = { ...all };
  for (const photo of photos) {
    const isSet = ([, value]) => value !== undefined && value.length !== 0;
    all[photo.id] = Object.fromEntries(Object.entries(edit(settingsOf(photo))).filter(isSet));
  }
}

export function endGesture() {
  lastGesture = undefined;
  localStorage.setItem(key, JSON.stringify(all));
}

export function undo() {
  all = past.pop() ?? all;
  endGesture();
}
