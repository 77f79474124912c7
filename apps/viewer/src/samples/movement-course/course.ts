import {
  ARENA_TUNING,
  copyCharacterState,
  createBodyWorld,
  createCharacterState,
  pushCharacter,
  stepCharacter,
  teleportCharacter,
  type CharacterCommand,
} from '@zfx/movement';
import { Contents } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import { BLOCKS, BYSTANDERS, LADDER, PAD, PLATFORMS, solidsOf, START, WATER } from './layout.js';

export const TICK = 1 / 60;
/** Seconds for a platform to go there and back. */
const PERIOD = 8;

/** The course in motion. It draws nothing and reads no input, so a server could run it too. */
export class Course {
  tuning = ARENA_TUNING;
  readonly state = createCharacterState(START);
  readonly previous = createCharacterState(START);
  readonly solids = solidsOf([
    ...BLOCKS,
    { bounds: WATER, color: '', contents: Contents.water },
    { bounds: LADDER, color: '', contents: Contents.ladder },
  ]);
  readonly platforms = PLATFORMS.map(({ block, travel }) => ({
    shape: solidsOf([block]),
    travel,
    offset: vec3.create(),
    velocity: vec3.create(),
  }));
  /** How far along their ways the platforms are, from 0 to 1. */
  progress = 0;
  readonly #world = createBodyWorld(this.solids);
  #ticks = 0;

  constructor() {
    BYSTANDERS.forEach((position, i) => {
      const body = PLATFORMS.length + 1 + i;
      this.#world.placeCharacter(body, createCharacterState({ position }), ARENA_TUNING);
    });
  }

  tick(command: CharacterCommand): void {
    const { state, tuning } = this;
    copyCharacterState(this.previous, state);
    this.#movePlatforms();
    const hasRoom = this.#world.carry(state, tuning, TICK);
    stepCharacter(state, state, command, this.#world, tuning, TICK);
    if (state.grounded && vec3.distance(state.position, PAD.position) < PAD.radius) this.#launch();
    if (!hasRoom || state.position[1] < -20) this.restart();
  }

  restart(): void {
    teleportCharacter(this.state, START.position);
    copyCharacterState(this.previous, this.state);
  }

  #movePlatforms(): void {
    const wave = 0.5 - 0.65 * Math.cos((2 * Math.PI * ++this.#ticks * TICK) / PERIOD);
    const progress = Math.max(0, Math.min(1, wave));
    for (const [i, { shape, travel, offset, velocity }] of this.platforms.entries()) {
      vec3.scale(offset, travel, progress);
      vec3.scale(velocity, travel, (progress - this.progress) / TICK);
      this.#world.placePlatform(i + 1, shape, offset, velocity);
    }
    this.progress = progress;
  }

  #launch(): void {
    const { position, velocity } = this.state;
    const rise = Math.sqrt(2 * this.tuning.gravity * PAD.height);
    const seconds = (2 * rise) / this.tuning.gravity;
    const [x, z] = [0, 2].map((i) => (PAD.landing[i] - position[i]) / seconds);
    vec3.zero(velocity);
    pushCharacter(this.state, [x, rise, z]);
  }
}
