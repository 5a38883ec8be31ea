// Make a few quiet sounds, if the player has asked for them.

import { settings } from "./store/settings.js";

const LOUDNESS = 0.08;
const SILENCE = 0.0001;

// Each sound is a run of notes, in hertz, that are so many seconds apart.
const SOUNDS = {
  move: { notes: [330], apart: 0.03 },
  home: { notes: [523, 784], apart: 0.06 },
  refusal: { notes: [196, 165], apart: 0.07 },
  win: { notes: [523, 659, 784, 1047], apart: 0.13 },
};

let audio = null;

export function playSound(name) {
  if (!settings().sound) return;
  audio ??= new AudioContext();
  audio.resume(); // a browser suspends it until the page has been touched
  const { notes, apart } = SOUNDS[name];
  notes.forEach((frequency, turn) => {
    const start = audio.currentTime + turn * apart;
    const end = start + 3 * apart;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(SILENCE, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  });
}
