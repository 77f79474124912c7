import { createArena, RULES, type ArenaPlace } from '@zfx/deathmatch-rules';
import type { Level } from '@zfx/level';
import type { ServerThread } from '../offline/server-thread.js';
import { Session } from './session.js';
import type { Stage } from './stage.js';

const BOTS = 7;
/** Radians to each side, and radians of the sway's own cycle in a second. */
const SWAY = 0.22;
const SWAY_RATE = 0.11;
/** Frames before a picture that is to be still stops, by when the camera has reached its place. */
const SETTLING_FRAMES = 3;

/** What is behind the menu: a real match of bots, watched in silence from the end screen's place. */
export class Backdrop {
  readonly #stage: Stage;
  readonly #session: Session;
  readonly #prefersStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
  #place: ArenaPlace | undefined;
  #time = 0;
  #frames = 0;

  constructor(stage: Stage, thread: ServerThread, name: string, loading: Promise<Level>) {
    // The menu works without it, and a match on that level says what is wrong.
    const onError = (): void => this.dispose();
    const load = async (): Promise<{ level: Level }> => ({ level: await loading });
    this.#stage = stage;
    this.#session = new Session(stage, { load, onError });
    this.#open(thread, name, loading).catch(onError);
  }

  step(seconds: number): void {
    const { client, isPaused } = this.#session;
    const place = this.#place;
    const isStill = this.#prefersStill || this.#stage.isSoftware;
    this.#session.setPaused(document.hidden || (isStill && this.#frames >= SETTLING_FRAMES));
    if (!client || !place || isPaused) return;
    this.#time += seconds;
    client.input.yaw = place.yaw + SWAY * Math.sin(this.#time * SWAY_RATE);
    client.input.pitch = place.pitch;
    client.update();
  }

  draw(seconds: number): boolean {
    const isMoving = this.#session.draw(seconds);
    // A still picture is drawn once more, with every pixel.
    if (isMoving && ++this.#frames === SETTLING_FRAMES) this.#stage.isStale = true;
    return isMoving;
  }

  dispose(): void {
    this.#session.dispose();
  }

  async #open(thread: ServerThread, name: string, loading: Promise<Level>): Promise<void> {
    const level = await loading;
    if (this.#session.isDisposed) return;
    const arena = createArena(level);
    arena.dispose();
    const place = (this.#place = arena.overlook ?? arena.spawns[0]);
    const [x, y, z] = place.position;
    const start = [x, arena.overlook ? y - RULES.movement.eyeHeight : y, z];
    const fillTo = level.chunks.has('navigation') ? BOTS : 0;
    const request = { levels: [name], fillTo, scoreLimit: 0, timeLimit: 0 };
    await this.#session.open(thread, { request, start }, { spectate: true });
  }
}
