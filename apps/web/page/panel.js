// The side panel: the controls, and the lights found.
import { $, count, element, percent, signed } from "./dom.js";
import { session } from "./server.js";

const controls = $("settings").elements;
const READOUTS = { temperature: (value) => `${signed(value)} K`, tint: signed };

controls.method.append(...session.methods.map(({ name }, i) => new Option(name, i ? name : "")));
controls.consensus.append(...session.consensuses.map((name, i) => new Option(name, i ? name : "")));
$("output").textContent = `to ${session.output}`;

const methodOf = (settings) =>
  session.methods.find(({ name }) => name === settings.method) ?? session.methods[0];

/** The settings with a control's present value. Another method drops the options of the last. */
export function withControl(settings, control) {
  const isBox = control.type === "checkbox";
  const value = isBox ? String(control.checked) : control.value;
  const edited = { ...settings, [control.name]: value };
  if (value === (isBox ? String(control.defaultChecked) : control.defaultValue)) delete edited[control.name];
  if (control.name === "method") { for (const option of methodOf(settings).options) delete edited[option]; }
  return edited;
}

/** How files are written, for all photos. */
export function saving() {
  return Object.fromEntries([...new FormData($("saving"))].filter(([, value]) => value));
}

export function showControls(settings, remove) {
  const method = methodOf(settings);
  $("about").textContent = method.description;
  controls.local.disabled = Boolean(settings.match); // each step would read all photos again
  for (const control of controls) {
    if (!control.name) continue;
    const value = settings[control.name] ?? control.defaultValue ?? "";
    if (control.type === "checkbox") control.checked = value ? value === "true" : control.defaultChecked;
    else if (control.value !== value) control.value = value;
    const label = control.closest("label");
    label.hidden = "ofMethod" in label.dataset && !method.options.includes(control.name);
    if (control.type === "range") {
      const readout = (READOUTS[control.name] ?? percent)(control.valueAsNumber);
      label.querySelector("span").textContent = control.ariaValueText = readout;
    }
  }

  const item = (text, without) => {
    const button = Object.assign(element("button", "×"), { className: "quiet", ariaLabel: `Remove ${text}` });
    button.addEventListener("click", () => remove(without));
    return element("li", text, button);
  };
  $("extras").replaceChildren(
    ...(settings.neutral ?? []).map((spot, i, spots) =>
      item(`Neutral ${i + 1} at ${spot.replace(",", ", ")}`, { neutral: spots.toSpliced(i, 1) })
    ),
    ...(settings.protect ? [item(`Mask ${settings.protect.name}`, { protect: undefined })] : []),
    ...(settings.light ? [item(`Light ${settings.light.name}`, { light: undefined })] : []),
  );
}

export function showLights({ lights, mixed, doubtful, matchedWith }) {
  const matched = matchedWith ? `with ${count(matchedWith, "other")}` : "stands alone";
  $("matched").textContent = controls.match.checked && matchedWith !== undefined ? matched : "";
  $("mixed").textContent = mixed === undefined ? "" : `mixed by ${mixed.toFixed(1)}°`;
  $("doubt").hidden = !doubtful;
  $("lights").replaceChildren(...lights.map(({ rgb, kelvin, tint, share }) => {
    const swatch = element("i");
    swatch.style.background = `color(srgb-linear ${
      rgb.map((value) => 0.8 * value / Math.max(...rgb)).join(" ")
    })`;
    const texts = [`${Math.round(kelvin / 10) * 10} K`, signed(tint), percent(share)];
    const row = element("li", swatch, ...texts.map((text) => element("span", text)));
    row.title = `${texts[0]}, tint ${texts[1]}, on ${texts[2]} of the photo`;
    return row;
  }));
}
