import type { CharacterState } from '@zfx/movement';
import { Contents } from '@zfx/scene-management';
import type { World, WorldEvent } from '@zfx/world';
import type { ReadonlyVec3 } from '@zfx/zfx3d';
import { byId } from '../shared/dom.js';

/** Seconds. */
const MESSAGE_TIME = 3;
const FLASH_TIME = 0.15;
/** Of messages that come together, so many are shown. */
const MAX_LINES = 3;

export function gaitOf(state: Readonly<CharacterState>): string {
  if (state.mode !== 'walk') return 'Flying';
  if (state.stuck) return 'Stuck in a wall';
  if (state.climbing) return 'Climbing';
  if (state.liquidDepth > 1) return 'Swimming';
  return state.crouched ? 'Crouching' : 'Walking';
}

function wordsFor({ type, text }: WorldEvent): string | undefined {
  if (type === 'secret') return 'A secret';
  if (type === 'unlocked') return `Opened with the ${text} key`;
  if (type === 'changelevel') return text ? `The exit to ${text}` : 'The exit';
  return type === 'message' ? text : undefined;
}

/** Shows what the world says, and tints the view in a liquid or at a blow. */
export class Feedback {
  readonly #world: World;
  readonly #message = byId('message');
  readonly #tint = byId('tint');
  #lines: string[] = [];
  #messageEnd = 0;
  #flashEnd = 0;
  #shownTint = '';

  constructor(world: World) {
    this.#world = world;
  }

  tell(event: WorldEvent): void {
    const { tickRate } = this.#world;
    if (event.type === 'harm') this.#flashEnd = event.tick + FLASH_TIME * tickRate;
    const words = wordsFor(event);
    if (!words) return;
    this.#say([...this.#lines.filter((line) => line !== words), words].slice(-MAX_LINES));
    this.#messageEnd = event.tick + MESSAGE_TIME * tickRate;
  }

  /** Once a frame. */
  show(eye: ReadonlyVec3): void {
    const { tracer, state } = this.#world;
    if (this.#lines.length > 0 && state.tick >= this.#messageEnd) this.#say([]);
    const contents = tracer.contentsAt(eye);
    let tint = state.tick < this.#flashEnd ? 'harm' : '';
    if (contents & Contents.water) tint = 'water';
    if (contents & Contents.slime) tint = 'slime';
    if (contents & Contents.lava) tint = 'lava';
    if (tint !== this.#shownTint) this.#tint.dataset.tint = this.#shownTint = tint;
  }

  dispose(): void {
    this.#say([]);
    this.#tint.dataset.tint = '';
  }

  #say(lines: string[]): void {
    this.#lines = lines;
    this.#message.textContent = lines.join('\n');
  }
}
