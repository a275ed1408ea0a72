// The options of the whole shoot: matching, and how files are written. The browser remembers them.
import { $, on } from "./dom.js";
import { controlFor, hasControl, read, write } from "./form.js";
import { session } from "./server.js";

const key = `evenlight delivery ${session.id}`;
const isOutput = (option) => option.group === "output" && option.name !== "overwrite" && hasControl(option);
$("saving").append(...session.options.filter(isOutput).map(controlFor));
$("match").option = session.options.find(({ name }) => name === "match");
$("output").textContent = `to ${session.output}`;

const textsOf = (controls) =>
  Object.fromEntries(
    controls.filter((one) => read(one) !== one.option.usual).map((one) => [one.name, read(one)]),
  );
export const saving = () => textsOf([...$("saving").elements]);
export const matching = () => textsOf([$("match")]);

const forShell = (word) => /^[\w%+,./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Also shows the command that makes the same files. */
export function remember() {
  const options = { ...matching(), ...saving() };
  localStorage.setItem(key, JSON.stringify(options));
  const words = Object.entries(options).flatMap((
    [name, text],
  ) => [`--${name}`, ...text === "true" ? [] : [text]]);
  if (session.weights) words.push("--weights", session.weights);
  const output = session.output.replace(/^-/, "./-").replace(/\/?$/, "/");
  $("command").textContent = ["evenlight", "correct", session.folder, "-o", output, ...words].map(forShell)
    .join(" ");
}

const held = JSON.parse(localStorage.getItem(key) ?? "{}");
for (const control of [$("match"), ...$("saving").elements]) write(control, held[control.name]);
$("command-line").hidden = !session.folder;
for (const id of ["saving", "match"]) on(id, "change", remember);
on("copy-command", "click", () => navigator.clipboard.writeText($("command").textContent));
remember();
