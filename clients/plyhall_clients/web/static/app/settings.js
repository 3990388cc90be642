// The visitor's preferences, which this browser keeps.

import { openDialog } from "../ui/dialog.js";
import { choice } from "../ui/widgets.js";

const KEY = "plyhall.settings";
const DEFAULTS = {
  theme: "system",
  sound: "on",
  confirm: "auto",
  premoves: "on",
  deck: "two",
  pokerPace: "steady",
  // The last choices for a new game.
  opponent: "ai",
  strength: { by: "", level: 0, elo: 1200 },
  clock: "None",
};

/** @type {Readonly<typeof DEFAULTS>} */
export const settings = { ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  localStorage.setItem(KEY, JSON.stringify(Object.assign(settings, changes)));
  applyTheme();
}

export function applyTheme() {
  document.documentElement.style.colorScheme = settings.theme === "system" ? "" : settings.theme;
  document.documentElement.dataset.deck = settings.deck;
}

/** @type {["theme" | "sound" | "confirm" | "premoves" | "deck" | "pokerPace", string, Record<string, string>][]} */
const CHOICES = [
  ["theme", "Theme", { system: "As the device", light: "Light", dark: "Dark" }],
  ["sound", "Sound", { on: "On", off: "Off" }],
  ["premoves", "Premoves", { on: "On", off: "Off" }],
  ["confirm", "Confirm moves", { auto: "Where slips are likely", always: "Always", never: "Never" }],
  ["deck", "Hold'em cards", { two: "Two colours", four: "Four colours" }],
  ["pokerPace", "Hold'em pace", { steady: "Steady", instant: "Instant" }],
];

export const openSettings = () =>
  openDialog("Settings", () =>
    CHOICES.map(([name, label, options]) =>
      choice(label, Object.entries(options), settings[name], (value) => changeSettings({ [name]: value })),
    ),
  );
