/** A glide is within 2% of its end after this many time constants. */
const TIME_CONSTANTS = 4;
/** Seconds. A longer fade is a cross-fade's half, and keeps equal power. */
const SHORT_FADE = 0.05;
const FADE_STEPS = 12;
/** Seconds: the shortest stop that makes no click. */
const LEAST_FADE_OUT = 0.012;

/**
 * Moves on from wherever the value is. Unlike a ramp with fixed ends, it cannot turn into a jump by
 * reaching the audio thread late.
 */
export function glide(param: AudioParam, value: number, when: number, seconds: number): void {
  if (seconds === 0) param.setValueAtTime(value, when);
  else param.setTargetAtTime(value, when, seconds / TIME_CONSTANTS);
}

/** Takes a gain from 0 to 1, or from 1 to 0. */
export function fade(param: AudioParam, to: 0 | 1, when: number, seconds: number): void {
  if (seconds <= SHORT_FADE) return glide(param, to, when, seconds);
  param.setValueAtTime(1 - to, when);
  for (let step = 1; step <= FADE_STEPS; step++) {
    const share = step / FADE_STEPS;
    const value = Math.sin(((to ? share : 1 - share) * Math.PI) / 2);
    param.linearRampToValueAtTime(value, when + share * seconds);
  }
}

/** @returns The seconds until nothing is left. */
export function fadeOut(node: GainNode, seconds: number): number {
  const length = Math.max(seconds, LEAST_FADE_OUT);
  fade(node.gain, 0, node.context.currentTime, length);
  return length + 2 * SHORT_FADE;
}

/** Waits on the context's own clock, which stands still in a pause and races offline. */
export function later(context: BaseAudioContext, seconds: number, then: () => void): void {
  const timer = new ConstantSourceNode(context, { offset: 0 });
  timer.onended = () => {
    timer.disconnect();
    then();
  };
  timer.connect(context.destination);
  timer.start();
  timer.stop(context.currentTime + seconds);
}
