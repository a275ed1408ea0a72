// The server's API. Addresses are relative, so each carries the token. Options have the command line's names.
import { make } from "./dom.js";

async function request(path, values = {}, init = {}) {
  const response = await fetch(`api/${path}?${new URLSearchParams(values)}`, init).catch(() => {
    throw new Error("evenlight serve does not answer. Is it still running?");
  });
  if (response.ok) return response;
  throw new Error(await response.text());
}

export const get = async (path, values) => (await request(path, values)).json();

export async function post(path, values, body = {}) {
  const init = {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json" },
  };
  // A small edit still arrives if the page is closed at once.
  return (await request(path, values, { ...init, keepalive: init.body.length < 16000 })).json();
}

export const session = await get("session");

/** Each has an `edit`, and a `version` that grows whenever the server would show it otherwise. */
export const photos = [];

export function enrol(entry) {
  const photo = { ...entry, saved: entry.edit, version: 0, group: 0 };
  photos.push(photo);
  return photo;
}

session.photos.forEach(enrol);

export async function pixels(photo, view, values) {
  const response = await request(`photos/${photo.id}/${view}`, values);
  // In Chromium, arrayBuffer() takes half as long again.
  const bytes = new Uint8ClampedArray(Number(response.headers.get("Content-Length")));
  const reader = response.body.getReader();
  for (let at = 0, part; (part = (await reader.read()).value); at += part.length) bytes.set(part, at);
  const picture = new ImageData(bytes, Number(response.headers.get("Picture-Width")));
  return Object.assign(picture, { doubtful: response.headers.get("Doubtful") === "true" });
}

export const describe = (photo, values) => get(`photos/${photo.id}/summary`, values);

export async function download(photo, what, values) {
  const response = await request(`photos/${photo.id}/${what}`, values);
  const href = URL.createObjectURL(await response.blob());
  const extension = response.headers.get("File-Extension");
  const stem = photo.name.split("/").pop().replace(/\.[^.]*$/, "");
  make("a", { href, download: `${stem}-evenlight${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** `kind` is photo, protect or light. */
export async function upload(file, kind) {
  // The server would hang up on it, and a browser then shows no reason.
  if (file.size > session.uploadLimit) {
    throw new Error(`${file.name}: is over the limit of ${session.uploadLimit / 2 ** 20} MB for one file`);
  }
  return (await request(`uploads/${kind}`, { name: file.name }, { method: "POST", body: file })).json();
}
