/** Short tones, which the visitor can turn off. */

import { settings } from "./settings.js";

/** The pitches of each sound, in hertz. */
const TUNES = {
  drop: [196],
  right: [659, 880],
  wrong: [220, 175],
  win: [523, 659, 784, 1047],
  loss: [392, 330, 262],
  draw: [440, 440],
};
/** The seconds from one tone to the next. */
const BEAT = 0.11;

/** @type {AudioContext | undefined} */
let speaker;

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (!settings.sound.isOn || !navigator.userActivation?.hasBeenActive) return;
  speaker ??= new AudioContext();
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = speaker.currentTime + index * BEAT;
    const [tone, volume] = [
      new OscillatorNode(speaker, { frequency, type: "triangle" }),
      new GainNode(speaker),
    ];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 2 * BEAT);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(start + 2 * BEAT);
  }
}
