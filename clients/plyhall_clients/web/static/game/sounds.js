// The page's sounds, which are synthesised, so that there is nothing to download.

import { settings } from "../app/settings.js";

/** Each note is its pitch in hertz, its start and length in seconds, and its volume. */
// biome-ignore format: a sound reads best on one line
const SOUNDS = {
  move: [[240, 0, 0.07, 0.5], [620, 0, 0.03, 0.25]],
  capture: [[190, 0, 0.08, 0.5], [820, 0, 0.03, 0.3], [260, 0.05, 0.07, 0.4]],
  notice: [[660, 0, 0.2, 0.15], [880, 0.12, 0.35, 0.15]],
  round: [[523, 0, 0.3, 0.3], [659, 0.16, 0.3, 0.3], [784, 0.32, 0.3, 0.3], [1047, 0.48, 0.9, 0.3]],
  lowTime: [[990, 0, 0.1, 0.2], [990, 0.15, 0.1, 0.2], [990, 0.3, 0.1, 0.2]],
  end: [[392, 0, 0.4, 0.14], [494, 0.11, 0.4, 0.14], [587, 0.22, 0.7, 0.14]],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  // A browser allows no sound until the visitor has touched the page.
  if (settings.sound === "off" || !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [frequency, delay, length, volume] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const [tone, fader] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
    fader.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(fader).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
