// Calling a player whose attention is elsewhere: by the tab's title and, if they wish, a chime.

import { recall, remember } from "../core/storage.js";
import { checkbox } from "../widgets/pieces.js";

/** @import { Scene } from "./scene.js" */

const NOTES_HZ = [660, 880];
const NOTE_S = 0.16;

let chimes = Boolean(recall("chime"));
/** @type {AudioContext | undefined} */
let sound;
let calledFor = "";

// A browser starts sound only from a press.
addEventListener("click", () => {
  if (chimes) sound ??= new AudioContext();
  if (sound?.state !== "running") sound?.resume();
});

/**
 * What the table is waiting for from this seat, if anything.
 * @param {Scene} scene
 */
export function callOn(scene) {
  if (scene.isYourTurn) return "Your turn";
  const isAsked = Object.values(scene.view.questions ?? {}).some(({ yours }) => yours);
  return isAsked && !scene.isGm ? "You are asked" : "";
}

/** @param {Scene} scene */
export function call(scene) {
  const reason = scene.asks.length ? "At the door" : callOn(scene);
  const title = (reason && `● ${reason} · `) + scene.view.session.title;
  if (document.title !== title) document.title = title;
  if (reason && reason !== calledFor && chimes) chime();
  calledFor = reason;
}

export function chimeChoice() {
  return checkbox("Chime when my turn comes", chimes, (on) => {
    chimes = on;
    remember("chime", on);
    if (on) chime();
  });
}

function chime() {
  if (!navigator.userActivation?.hasBeenActive && !sound) return;
  sound ??= new AudioContext();
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = sound.currentTime + index * NOTE_S;
    const note = new OscillatorNode(sound, { frequency });
    const volume = new GainNode(sound, { gain: 0.2 });
    volume.gain.setTargetAtTime(0, start, NOTE_S);
    note.connect(volume).connect(sound.destination);
    note.start(start);
    note.stop(start + 6 * NOTE_S);
  }
}
