import type { AudioState } from '../types.js';
import { glide } from './ramps.js';

/** Between them, these count as a gesture in every browser. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'click', 'keydown'];
/** Seconds of fade around a pause. */
const GATE_FADE = 0.03;
/** Milliseconds from the start of that fade until it has surely been heard. */
const GATE_WAIT = 100;
/** Milliseconds between wakes. */
const HEARTBEAT = 100;

const ignore = (): void => {};

/** Keeps a context running whenever it may and should. */
export class Device {
  /** Absent when rendering offline. */
  readonly live: AudioContext | undefined;
  /** Called at each gesture and change of state: streams start and pause themselves here. */
  readonly followers = new Set<() => void>();
  readonly #gate: GainNode;
  readonly #owned: boolean;
  readonly #pausesWhenHidden: boolean;
  readonly #listening = new AbortController();
  #wake = ignore;
  #paused = false;
  #open = true;
  #heartbeat: number | undefined;
  #suspension: number | undefined;

  constructor(context: BaseAudioContext, gate: GainNode, owned: boolean, pauses: boolean) {
    this.live = 'startRendering' in context ? undefined : (context as AudioContext);
    this.#gate = gate;
    this.#owned = owned;
    this.#pausesWhenHidden = pauses;
  }

  get state(): AudioState {
    if (this.#listening.signal.aborted || this.live?.state === 'closed') return 'unavailable';
    if (!this.live) return 'running';
    return !this.#wanted ? 'paused' : this.live.state === 'running' ? 'running' : 'locked';
  }

  get #wanted(): boolean {
    return !this.#paused && !(this.#pausesWhenHidden && document.hidden);
  }

  connect(wake: () => void): void {
    if (!this.live) return;
    this.#wake = wake;
    const options = { signal: this.#listening.signal, capture: true, passive: true };
    // These stay for good: a phone call or a locked screen takes the sound away again.
    for (const type of GESTURES) addEventListener(type, () => this.#steer(), options);
    document.addEventListener('visibilitychange', () => this.#steer(), options);
    this.live.addEventListener('statechange', () => this.#notify(), options);
    this.#heartbeat = setInterval(wake, HEARTBEAT);
    if (!this.#wanted) queueMicrotask(() => this.#steer());
  }

  setPaused(paused: boolean): void {
    this.#paused = paused;
    this.#steer();
  }

  dispose(): void {
    this.#listening.abort();
    clearInterval(this.#heartbeat);
    clearTimeout(this.#suspension);
    this.#wake = ignore;
    this.#notify();
    glide(this.#gate.gain, 0, this.#gate.context.currentTime, GATE_FADE);
    if (!this.live) return;
    setTimeout(() => {
      this.#gate.disconnect();
      if (this.#owned) this.live?.close().catch(ignore);
    }, GATE_WAIT);
  }

  #steer(): void {
    const { live } = this;
    if (!live || this.state === 'unavailable') return;
    const wanted = this.#wanted;
    const turned = wanted !== this.#open;
    if (turned) {
      this.#open = wanted;
      glide(this.#gate.gain, wanted ? 1 : 0, live.currentTime, GATE_FADE);
      clearTimeout(this.#suspension);
      if (!wanted) this.#suspension = setTimeout(() => live.suspend().catch(ignore), GATE_WAIT);
    }
    // A resume may reject, or never settle. The next gesture tries again regardless.
    if (wanted && (turned || live.state !== 'running')) live.resume().catch(ignore);
    this.#notify();
  }

  #notify(): void {
    for (const follow of this.followers) follow();
    this.#wake();
  }
}
