import { createFollower, type Navigation } from '@zfx/ai/navigation';
import { Contents, type SpawnPoint } from '@zfx/level';
import { ARENA_TUNING, createCharacterCommand, createCharacterState } from '@zfx/movement';
import { quantizeCharacterState, stepCharacter, type CharacterState } from '@zfx/movement';
import type { World } from '@zfx/world';
import { vec3 } from '@zfx/zfx3d';

/** A walk may take so many times as long as its path does at a run. */
const ALLOWANCE = 3;
/** Metres from the goal within which the walker is there: half of its width, and a stair. */
const ARRIVAL = 0.5;
const ARRIVAL_HEIGHT = 0.6;
/** Seconds in which one who is put at a spawn point falls to its floor. */
const SETTLING = 3;

export interface Walk {
  readonly outcome: 'arrived' | 'no path' | 'hurt' | 'late';
  readonly seconds: number;
  /** Of the first path, in metres. */
  readonly length: number;
}

/** Where a spawn point's floor is, found by the movement step alone. */
function floorUnder(world: World, spawn: SpawnPoint): CharacterState {
  const state = createCharacterState(spawn);
  for (let tick = 0; tick < SETTLING * world.tickRate && !state.grounded; tick++) {
    stepCharacter(
      state,
      state,
      createCharacterCommand(spawn),
      world.tracer,
      ARENA_TUNING,
      1 / world.tickRate,
    );
  }
  return state;
}

/** Sends a walker from one spawn point to another, and judges it by where it really gets. */
export function walk(
  world: World,
  navigation: Navigation,
  from: SpawnPoint,
  to: SpawnPoint,
  onTick?: (state: CharacterState, follower: ReturnType<typeof createFollower>) => void,
): Walk {
  const rest = world.save();
  const tuning = ARENA_TUNING;
  const dt = 1 / world.tickRate;
  const goal = floorUnder(world, to).position;
  const state = floorUnder(world, from);
  const { length, complete } = navigation.findPath(state.position, goal, { world });
  if (!complete) return { outcome: 'no path', seconds: 0, length };
  const actor = { id: 0, state, tuning };
  const command = createCharacterCommand(from);
  const follower = createFollower({ navigation, world, tuning });
  follower.goTo(goal);
  const end = (outcome: Walk['outcome'], seconds: number): Walk => {
    world.restore(rest);
    return { outcome, seconds, length };
  };
  const limit = (ALLOWANCE * length) / tuning.speed;
  for (let seconds = 0; seconds <= limit; seconds += dt) {
    const [x, y, z] = vec3.subtract(vec3.create(), state.position, goal);
    if (Math.hypot(x, z) < ARRIVAL && Math.abs(y) < ARRIVAL_HEIGHT) return end('arrived', seconds);
    follower.update(command, state, dt);
    world.step([actor]);
    stepCharacter(state, state, command, world.tracer, tuning, dt);
    if (follower.use) world.use(actor);
    world.touch(actor);
    quantizeCharacterState(state);
    onTick?.(state, follower);
    const isHarmed = world.takeEvents().some(({ type }) => type === 'harm');
    if (isHarmed || state.liquid & Contents.lava) return end('hurt', seconds);
  }
  return end('late', limit);
}
