import { copyCharacterState, createCharacterCommand, createCharacterState } from '@zfx/movement';
import { ARENA_TUNING, eyePosition, stepCharacter } from '@zfx/movement';
import type { CharacterCommand, CharacterState, CharacterTuning } from '@zfx/movement';
import { createTrace } from '@zfx/scene-management';
import { vec3, type Vec3 } from '@zfx/zfx3d';
import type { Actor, World, WorldEvent } from '@zfx/world';
import type { OpenedLevel } from './load.js';
import { openWorld, sightOf, use } from './world.js';

/** Metres below the lowest brush at which a fall is plainly endless. */
const FALL_LIMIT = 20;
/** Metres. Spawn points may be sunk a little into their floor. */
const FLOOR_PROBE_LIFT = 1;
/** The half extents of a player's soles, which may rest on a grating that a ray would miss. */
const FLOOR_PROBE = [0.45, 0.01, 0.45];
/** Harm that would kill. There is no health here, so less does nothing. */
const DEADLY = 100;
const BOTH_KEYS = 3;

/** Someone in a level, who walks, swims or flies, and sets its entities off. */
export class Player implements Actor {
  readonly id = 0;
  readonly keys = BOTH_KEYS;
  readonly tuning: CharacterTuning = ARENA_TUNING;
  readonly state: CharacterState = createCharacterState();
  /** What the next step does. */
  readonly command: CharacterCommand = createCharacterCommand();
  /** It is made once, and outlasts each stage of a compile. */
  readonly world: World;
  onEvent?: (event: WorldEvent) => void;
  readonly #actors: readonly Actor[] = [this];
  readonly #previous = createCharacterState();
  readonly #level: OpenedLevel;
  readonly #lowest: number;
  #spawnIndex = 0;

  constructor(level: OpenedLevel) {
    this.#level = level;
    this.world = openWorld(level.content);
    this.#lowest = this.world.entities[0].bounds!.min[1] - FALL_LIMIT;
    this.#respawn();
  }

  step(): void {
    const { state, world } = this;
    copyCharacterState(this.#previous, state);
    world.step(this.#actors);
    stepCharacter(state, state, this.command, world.tracer, this.tuning, 1 / world.tickRate);
    world.touch(this);
    const events = world.takeEvents();
    for (let i = 0; i < events.length; i++) this.#heed(events[i]);
    if (state.mode === 'walk' && state.position[1] < this.#lowest) this.#respawn();
  }

  /** Works what is within reach, or else the mover that is looked at. Returns whether any was. */
  use(): boolean {
    return use(this.world, this, sightOf(this.eye(vec3.create(), 1), this.command));
  }

  /** @param alpha From 0 at the step before last to 1 at the last. */
  eye(out: Vec3, alpha: number): Vec3 {
    return eyePosition(out, this.#previous, this.state, alpha, ARENA_TUNING);
  }

  toggleFlight(): void {
    this.state.mode = this.state.mode === 'walk' ? 'noclip' : 'walk';
  }

  goToNextSpawn(): void {
    this.#spawnIndex = (this.#spawnIndex + 1) % Math.max(1, this.#level.spawns.length);
    this.#respawn();
  }

  /** Takes off. @returns What brings the player back to this place and view. */
  leave(): () => void {
    const place = createCharacterState();
    copyCharacterState(place, this.state);
    place.yaw = this.command.yaw;
    place.pitch = this.command.pitch;
    this.state.mode = 'noclip';
    return () => this.#goTo(place);
  }

  dispose(): void {
    this.world.dispose();
  }

  #heed(event: WorldEvent): void {
    if (event.type === 'teleport') this.#goTo(this.state);
    if (event.type === 'harm' && event.amount! >= DEADLY) this.#respawn();
    this.onEvent?.(event);
  }

  #respawn(): void {
    const spawn = this.#level.spawns.at(this.#spawnIndex);
    // Over nothing, a walker would fall and respawn for ever.
    const start = spawn
      ? createCharacterState({ ...spawn, mode: this.#hasFloor(spawn.position) ? 'walk' : 'noclip' })
      : overview(this.#level);
    this.#goTo(start);
  }

  #goTo(start: CharacterState): void {
    copyCharacterState(this.state, start);
    copyCharacterState(this.#previous, start);
    this.command.yaw = start.yaw;
    this.command.pitch = start.pitch;
  }

  #hasFloor([x, y, z]: readonly number[]): boolean {
    const from = [x, y + FLOOR_PROBE_LIFT, z];
    const to = [x, Math.min(y, this.#lowest), z];
    return this.world.tracer.traceBox(createTrace(), from, to, FLOOR_PROBE);
  }
}

/** In flight, facing the level's middle: from a light, which is indoors, or else from outside. */
function overview({ bounds, firstLight }: OpenedLevel): CharacterState {
  const middle = vec3.lerp(vec3.create(), bounds.min, bounds.max, 0.5);
  const size = vec3.distance(bounds.min, bounds.max);
  const eye = firstLight ?? vec3.scaleAndAdd(vec3.create(), middle, [0.5, 0.5, 0.7], size);
  const [x, y, z] = vec3.subtract(vec3.create(), middle, eye);
  const position = [eye[0], eye[1] - ARENA_TUNING.eyeHeight, eye[2]];
  const state = createCharacterState({ position, yaw: Math.atan2(-x, -z), mode: 'noclip' });
  state.pitch = firstLight ? 0 : Math.atan2(y, Math.hypot(x, z));
  return state;
}
