// The filmstrip.
import { $, element, latest, paint } from "./dom.js";
import { pixels } from "./server.js";
import { settingsOf } from "./settings.js";

export const photos = [];
const inView = new Set();

// A thumbnail costs a whole decode, so they load one at a time and only while in view.
const loadThumbnails = latest(async () => {
  for (const photo of inView) {
    inView.delete(photo);
    watcher.unobserve(photo.button);
    await pixels(photo, "thumbnail").then(
      (thumbnail) => paint(photo.button.firstChild, thumbnail),
      (error) => markFailed(photo, error),
    );
  }
});

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target.photo);
  loadThumbnails();
}, { root: $("strip"), rootMargin: "0px 250px" });

export function addPhoto(photo, select) {
  const caption = element("bdi", photo.name.split("/").pop());
  photo.button = Object.assign(element("button", element("canvas"), caption), {
    photo,
    title: photo.name,
    tabIndex: -1,
  });
  photo.button.addEventListener("click", () => select(photo));
  photos.push(photo);
  $("strip").append(photo.button);
  watcher.observe(photo.button);
  markEdited([photo]);
}

export function markCurrent(previous, photo) {
  if (previous) Object.assign(previous.button, { ariaCurrent: false, tabIndex: -1 });
  Object.assign(photo.button, { ariaCurrent: true, tabIndex: 0 });
  if ($("strip").contains(document.activeElement)) photo.button.focus();
  photo.button.scrollIntoView({ inline: "nearest", block: "nearest" });
}

export function markEdited(edited) {
  for (const photo of edited) {
    photo.button.classList.toggle("edited", Object.keys(settingsOf(photo)).length > 0);
    photo.button.classList.remove("exported");
  }
}

export function markFailed(photo, error) {
  photo.button.classList.add("failed");
  photo.button.title = error.message;
}
