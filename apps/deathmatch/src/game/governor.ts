/** A share of the full width and height, and how many levels of quality are given up. */
export interface Effort {
  readonly scale: number;
  readonly drop: number;
}

/** Each costs about `STEP` of the one before. */
const LADDER: readonly Effort[] = [
  { scale: 1, drop: 0 },
  { scale: 0.85, drop: 0 },
  { scale: 0.72, drop: 0 },
  { scale: 0.72, drop: 1 },
  { scale: 0.6, drop: 1 },
  { scale: 0.5, drop: 1 },
  { scale: 0.5, drop: 2 },
  { scale: 0.42, drop: 2 },
  { scale: 0.35, drop: 2 },
  { scale: 0.3, drop: 2 },
  { scale: 0.25, drop: 2 },
];
const LAST = LADDER.length - 1;
const STEP = 0.7;
/** Milliseconds a frame: slower than 45 a second is too slow, and near 60 may have room to spare. */
const TOO_SLOW = 22;
const AT_EASE = 18;
/** A verdict takes so many milliseconds and frames, so that one stall is outvoted. */
const WINDOW = 600;
const MIN_FRAMES = 5;
const MAX_FRAMES = 256;
/** Windows at ease before a step up. Each step that fails doubles it. */
const PATIENCE = 5;
/** If the whole ladder leaves this share of a frame's time, then pixels were not what took it. */
const NO_GAIN = 0.85;

/** Finds the most that a GPU can draw at a playable rate, from the times between frames alone. */
export class Governor {
  readonly #times = new Float32Array(MAX_FRAMES);
  #rung: number;
  #count = 0;
  #elapsed = 0;
  #easyWindows = 0;
  #patience = PATIENCE;
  #hasJustRisen = false;
  /** Where the present descent began. */
  #top: { rung: number; time: number } | undefined;
  /** Over 1 on a display that is itself slow, as one that saves its battery. */
  #allowance = 1;

  /** @param isSoftware Whether there is no GPU, so that the top of the ladder is not worth a try. */
  constructor(isSoftware = false) {
    this.#rung = isSoftware ? LADDER.findIndex(({ drop }) => drop === 2) : 0;
  }

  get effort(): Effort {
    return LADDER[this.#rung];
  }

  /** Forgets the frames so far, as when a level has just been loaded. */
  restart(): void {
    this.#count = this.#elapsed = 0;
  }

  /** @param milliseconds Since the frame before. */
  record(milliseconds: number): void {
    this.#times[this.#count++] = milliseconds;
    this.#elapsed += milliseconds;
    const count = this.#count;
    if (count < MAX_FRAMES && (this.#elapsed < WINDOW || count < MIN_FRAMES)) return;
    // Missed refreshes come in whole steps, which a median would hide: take the mean without stalls.
    const kept = this.#times.subarray(0, count).sort();
    const quick = count - Math.ceil(count / 5);
    let sum = 0;
    for (let i = 0; i < quick; i++) sum += kept[i];
    this.restart();
    this.#judge(sum / quick);
  }

  #judge(time: number): void {
    const hadRisen = this.#hasJustRisen;
    this.#hasJustRisen = false;
    if (time <= AT_EASE) this.#allowance = 1;
    if (time > TOO_SLOW * this.#allowance) {
      if (hadRisen) this.#patience *= 2;
      this.#easyWindows = 0;
      this.#descend(time, hadRisen);
      return;
    }
    this.#top = undefined;
    this.#easyWindows = time <= AT_EASE * this.#allowance ? this.#easyWindows + 1 : 0;
    if (this.#easyWindows < this.#patience || this.#rung === 0) return;
    this.#rung--;
    this.#easyWindows = 0;
    this.#hasJustRisen = true;
  }

  #descend(time: number, isUndoing: boolean): void {
    const top = (this.#top ??= { rung: this.#rung, time });
    if (this.#rung < LAST) {
      const steps = Math.log((TOO_SLOW * this.#allowance) / time) / Math.log(STEP);
      this.#rung = Math.min(LAST, this.#rung + (isUndoing ? 1 : Math.ceil(steps)));
    } else if (top.rung < LAST && time > top.time * NO_GAIN && time < top.time / NO_GAIN) {
      this.#rung = top.rung;
      this.#allowance = (Math.max(time, top.time) * 1.05) / AT_EASE;
      this.#top = undefined;
    }
  }
}
