import { createFollower, type Follower, type Navigation } from '@zfx/ai/navigation';
import type { SpawnPoint } from '@zfx/level';
import {
  ARENA_TUNING,
  createCharacterCommand,
  createCharacterState,
  stepCharacter,
} from '@zfx/movement';
import type { CharacterCommand } from '@zfx/movement';
import type { Actor, World } from '@zfx/world';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';

export interface Runner extends Actor {
  readonly command: CharacterCommand;
  readonly follower: Follower;
  /** Where it was a tick ago, to draw it between ticks. */
  readonly before: Vec3;
}

/** Characters that move as players do, by commands that come from a follower. */
export class Runners {
  readonly all: Runner[];
  readonly #world: World;
  readonly #navigation: Navigation;
  readonly #goal = vec3.create();
  #seed = 1;

  constructor(world: World, navigation: Navigation, spawns: readonly SpawnPoint[], count: number) {
    this.#world = world;
    this.#navigation = navigation;
    this.all = Array.from({ length: count }, (_, id) => {
      const start = spawns.at(id % spawns.length) ?? {
        position: [...navigation.mesh.vertices.subarray(0, 3)],
        yaw: 0,
      };
      return {
        id,
        tuning: ARENA_TUNING,
        state: createCharacterState(start),
        command: createCharacterCommand(start),
        follower: createFollower({ navigation, world, seed: id, pace: 0.7 }),
        before: vec3.clone(start.position),
      };
    });
  }

  /** Each gets its own place in a ring, where there is room. */
  sendTo(point: ReadonlyVec3): void {
    for (const { id, follower } of this.all) {
      const angle = (2 * Math.PI * id) / this.all.length;
      const place = vec3.add(this.#goal, point, [Math.cos(angle), 0, Math.sin(angle)]);
      this.#navigation.canWalk(point, place, place);
      follower.goTo(place);
    }
  }

  tick(roams: boolean): void {
    const world = this.#world;
    const dt = 1 / world.tickRate;
    for (const { state, before } of this.all) vec3.copy(before, state.position);
    world.step(this.all);
    for (const runner of this.all) {
      const { state, command, follower, tuning } = runner;
      const status = follower.update(command, state, dt);
      stepCharacter(state, state, command, world.tracer, tuning, dt);
      if (follower.use) world.use(runner);
      world.touch(runner);
      if (!roams || status === 'moving' || status === 'waiting') continue;
      if (this.#navigation.randomPoint(this.#goal, state.position, this.#seed++))
        follower.goTo(this.#goal);
    }
    world.takeEvents();
  }
}
