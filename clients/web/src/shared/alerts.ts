// Calls a player who is not looking, by sound and vibration. The sounds are made here, from sine waves.

import { load, save } from "./storage";

const DEFAULTS = { turnSound: true, mayISound: true, vibration: true, awake: true };

export type Alerts = typeof DEFAULTS;

// A turn is a rising pair of notes. May I comes at every discard, so it is one note, and quieter.
const CUES = {
  draw: { setting: "turnSound", hertz: [587, 880], volume: 0.2, buzzes: [90, 60, 90] },
  may_i: { setting: "mayISound", hertz: [740], volume: 0.07, buzzes: [35] },
} as const;
const NOTE_SECONDS = 0.14;

let audio: AudioContext | undefined;

export const alerts = (): Alerts => ({ ...DEFAULTS, ...load("alerts") });

export function chooseAlerts(changes: Partial<Alerts>) {
  save("alerts", { ...alerts(), ...changes });
  wakeAudio();
}

/** A browser lets sound start only in answer to the player, and a phone stops it again when it sleeps. */
function wakeAudio() {
  const { turnSound, mayISound } = alerts();
  if (!turnSound && !mayISound) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {}); // There may be no loudspeaker.
}
for (const gesture of ["click", "keydown"]) addEventListener(gesture, wakeAudio, { capture: true });

export function cue(kind: keyof typeof CUES) {
  const { setting, hertz, volume, buzzes } = CUES[kind];
  const chosen = alerts();
  if (chosen.vibration) navigator.vibrate?.([...buzzes]);
  // Notes given to a stopped context would all sound when it starts.
  if (!chosen[setting] || audio?.state !== "running") return;
  for (const [place, frequency] of hertz.entries()) {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const [tone, loudness] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    loudness.gain.setTargetAtTime(volume, start, 0.005).setTargetAtTime(0, start + 0.03, NOTE_SECONDS / 2);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 4 * NOTE_SECONDS);
  }
}

/** Keeps the screen on, where the browser allows, until the function that it gives is called. */
export function keepAwake() {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  // The browser drops the lock whenever the page is hidden, and refuses one to save a low battery.
  const request = () => {
    if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => undefined);
  };
  request();
  document.addEventListener("visibilitychange", request);
  return () => {
    document.removeEventListener("visibilitychange", request);
    lock?.then((held) => held?.release());
  };
}
