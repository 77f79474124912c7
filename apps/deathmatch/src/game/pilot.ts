import { signal } from '@preact/signals';
import type { MatchClient } from '@zfx/deathmatch-rules';
import { createInput } from '@zfx/input';
import { INPUT_LAYOUT, type GameInput, type Settings } from '../settings/index.js';
import { standStill, steer } from './controls.js';

/** The player's hands: the input, the pointer, and whether they are on the game or on a menu. */
export class Pilot {
  readonly input: GameInput;
  readonly isPaused = signal(false);
  /** While it is true the command is left alone, for a script to write. */
  isScripted = false;
  readonly #settings: Settings;
  readonly #listening = new AbortController();
  #isInMatch = false;
  #isTyping = false;
  /** Whether the next loss of the pointer is one that was asked for. */
  #isLettingGo = false;

  constructor(canvas: HTMLCanvasElement, settings: Settings) {
    this.#settings = settings;
    this.input = createInput({ element: canvas, pointerLock: true, ...INPUT_LAYOUT });
    this.input.on('pointerLock', (isLocked) => {
      const wasAsked = this.#isLettingGo;
      this.#isLettingGo = false;
      if (isLocked && (!this.#isInMatch || this.isPaused.peek())) this.#letGo();
      else if (!isLocked && wasAsked) this.#take();
      else if (!isLocked && !this.#isTyping) this.pause();
    });
    const { signal } = this.#listening;
    document.addEventListener('visibilitychange', () => document.hidden && this.pause(), {
      signal,
    });
  }

  /** A match begins. */
  board(): void {
    this.#isInMatch = true;
    this.resume();
  }

  alight(): void {
    this.#isInMatch = this.#isTyping = this.isPaused.value = false;
    this.#letGo();
  }

  pause(): void {
    if (!this.#isInMatch) return;
    this.isPaused.value = true;
    this.#letGo();
  }

  resume(): void {
    this.isPaused.value = false;
    this.#take();
  }

  setTyping(isTyping: boolean): void {
    const wasTyping = this.#isTyping;
    this.#isTyping = isTyping;
    if (wasTyping && !isTyping) this.#take();
  }

  /** Call it after each poll. */
  steer(client: MatchClient | undefined, seconds: number): void {
    if (this.isScripted) return;
    if (client?.view && !this.isPaused.peek() && !this.#isTyping)
      return steer(client, this.input, this.#settings, seconds);
    this.input.takeMotion();
    if (client) standStill(client.input);
  }

  dispose(): void {
    this.#listening.abort();
    this.input.dispose();
  }

  #take(): void {
    const { input } = this;
    const needsPointer = input.device !== 'touch' && !matchMedia('(any-hover: none)').matches;
    if (this.#isInMatch && !this.isPaused.peek() && needsPointer) void input.lockPointer();
  }

  #letGo(): void {
    this.#isLettingGo = this.input.pointerLocked;
    this.input.unlockPointer();
  }
}
