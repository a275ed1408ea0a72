// The server's API. Settings travel in the query, under the names that the command line gives them.
import { element } from "./dom.js";

async function request(path, values = {}, init = {}) {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    [value].flat().map((one) => [name, one.id ?? one])
  );
  const response = await fetch(`api/${path}?${new URLSearchParams(pairs)}`, init).catch(() => {
    throw new Error("evenlight serve does not answer. Is it still running?");
  });
  if (response.ok) return response;
  throw Object.assign(new Error(await response.text()), { exists: response.status === 409 });
}

export const session = await (await request("session")).json();

export async function pixels(photo, view, values) {
  const response = await request(`photos/${photo.id}/${view}`, values);
  const bytes = new Uint8ClampedArray(await response.arrayBuffer());
  return new ImageData(bytes, Number(response.headers.get("Picture-Width")));
}

export async function describe(photo, values) {
  return (await request(`photos/${photo.id}/summary`, values)).json();
}

export async function save(photo, values) {
  return (await request(`photos/${photo.id}/export`, values, { method: "POST" })).json();
}

export async function download(photo, what, values) {
  const response = await request(`photos/${photo.id}/${what}`, values);
  const href = URL.createObjectURL(await response.blob());
  const extension = response.headers.get("File-Extension");
  const stem = photo.name.split("/").pop().replace(/\.[^.]*$/, "");
  Object.assign(element("a"), { href, download: `${stem}-evenlight${extension}` }).click();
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
