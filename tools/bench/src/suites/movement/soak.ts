import { cellAt, createLevelTracer } from '@zfx/level';
import { ARENA_TUNING, copyCharacterState, createCharacterCommand } from '@zfx/movement';
import { createCharacterState, pushCharacter, quantizeCharacterState } from '@zfx/movement';
import { stepCharacter, type CharacterCommand, type CharacterState } from '@zfx/movement';
import type { CharacterTuning, CharacterWorld } from '@zfx/movement';
import { createBvh } from '@zfx/scene-management';
import { vec3, type Vec3 } from '@zfx/zfx3d';
import { randomDirection, seededRandom } from '../rays/random.js';
import type { Arena } from './maps.js';
import { randomCommands, ROUND, standingPoint, TICK } from './play.js';
import { fixedModels, levelSolids, triangleSolids, type SolidTest } from './solids.js';

/** Metres of overlap that count as inside. Quantising alone can move a box 0.85 mm. */
const DEPTH = 0.0003;
const QUANTISED_DEPTH = 0.0012;
/** A blast in so many steps, of up to so many metres per second. */
const BLAST_EVERY = 400;
const BLAST_SPEED = 40;
/** Steps without moving, after which the character must have a reason. */
const STILL_STEPS = 12;
/** Metres: what counts as not moving, as getting away, and as room ahead. */
const STILL = 1e-4;
const AWAY = 0.25;
const AHEAD = 0.03;
const AHEAD_STEPS = 100;

export interface SoakOptions {
  readonly steps: number;
  readonly seed?: number;
  readonly tuning?: CharacterTuning;
  /** Walk on the source's triangles, in place of the level's brushes. */
  readonly onTriangles?: boolean;
  /** Round the state after each step, as a server does. */
  readonly quantised?: boolean;
  /** Stands in for the world, to show that the checks can fail. */
  readonly spoil?: (world: CharacterWorld) => CharacterWorld;
}

export interface SoakReport {
  /** At most one for each round, with the state and the command that lead to it. */
  readonly faults: string[];
  /** Metres per second. */
  readonly meanSpeed: number;
  readonly swimmingSteps: number;
}

interface Rig {
  readonly arena: Arena;
  readonly world: CharacterWorld;
  readonly tuning: CharacterTuning;
  readonly quantised: boolean;
  readonly isInSolid: SolidTest;
}

/** Seeded random play, with every step checked by code that shares nothing with the traces. */
export function soak(arena: Arena, options: SoakOptions): SoakReport {
  const { steps, seed = 1, tuning = ARENA_TUNING, quantised = false } = options;
  const triangles = options.onTriangles ? arena.triangles : undefined;
  const brushes = createLevelTracer(arena.level, { models: fixedModels(arena.level) });
  const tracer = triangles ? createBvh(triangles) : brushes;
  const isInSolid = triangles ? triangleSolids(triangles) : levelSolids(arena.level);
  const rig = { arena, world: options.spoil?.(tracer) ?? tracer, tuning, quantised, isInSolid };
  const random = seededRandom(seed);
  const before = createCharacterState();
  const faults: string[] = [];
  let [taken, metres, swimmingSteps] = [0, 0, 0];

  while (taken < steps) {
    const position = standingPoint(arena.level, brushes, tuning, random);
    const state = createCharacterState({ position });
    let still = 0;
    for (const [tick, command] of randomCommands(random).entries()) {
      if (random(0, BLAST_EVERY) < 1) {
        pushCharacter(
          state,
          vec3.scale([0, 0, 0], randomDirection(random), random(0, BLAST_SPEED)),
        );
      }
      copyCharacterState(before, state);
      step(rig, state, command);
      const moved = vec3.distance(before.position, state.position);
      still = moved < STILL ? still + 1 : 0;
      taken++;
      metres += moved;
      if (state.liquidDepth > 1) swimmingSteps++;
      const isDoubtful = still === STILL_STEPS || tick === ROUND - 1;
      const fault = misplaced(rig, state) ?? (isDoubtful ? wedged(rig, state, command) : undefined);
      if (!fault) continue;
      faults.push(
        `${arena.file}, step ${taken}: ${fault}: ${JSON.stringify({ state: before, command })}`,
      );
      break;
    }
  }
  if (tracer !== brushes) tracer.dispose();
  brushes.dispose();
  return { faults, meanSpeed: metres / (taken * TICK), swimmingSteps };
}

function step(rig: Rig, state: CharacterState, command: CharacterCommand): void {
  stepCharacter(state, state, command, rig.world, rig.tuning, TICK);
  if (rig.quantised) quantizeCharacterState(state);
}

function boxOf({ tuning }: Rig, { position, crouched }: CharacterState): [Vec3, Vec3] {
  const half = (crouched ? tuning.crouchHeight : tuning.height) / 2;
  return [
    [position[0], position[1] + half, position[2]],
    [tuning.width / 2, half, tuning.width / 2],
  ];
}

function misplaced(rig: Rig, state: CharacterState): string | undefined {
  if (Object.values(state).flat().some(isNotFinite)) return 'NaN';
  const [centre, half] = boxOf(rig, state);
  const depth = rig.quantised ? QUANTISED_DEPTH : DEPTH;
  if (state.stuck || rig.isInSolid(centre, half, depth)) return 'inside a solid';
  return cellAt(rig.arena.level, centre) < 0 ? 'out of the world' : undefined;
}

const isNotFinite = (value: unknown): boolean =>
  typeof value === 'number' && !Number.isFinite(value);

/** Wedged is hanging in the air, being stopped by nothing, or having no way to get away. */
function wedged(rig: Rig, from: CharacterState, command: CharacterCommand): string | undefined {
  const state = copyCharacterState(createCharacterState(), from);
  const held = { ...command, jump: false, crouch: from.crouched };
  let strayed = 0;
  for (let i = 0; i < STILL_STEPS; i++) {
    step(rig, state, held);
    strayed = Math.max(strayed, vec3.distance(state.position, from.position));
  }
  if (strayed < STILL && state.liquidDepth < 2 && !state.climbing) {
    if (!state.grounded) return 'wedged in the air';
    if (hasRoomAhead(rig, state, held)) return 'wedged on nothing';
  }
  return canGetAway(rig, from) ? undefined : 'wedged for good';
}

function hasRoomAhead(rig: Rig, state: CharacterState, command: CharacterCommand): boolean {
  const { forward, right, yaw } = command;
  if (forward === 0 && right === 0) return false;
  const [centre, half] = boxOf(rig, state);
  const angle = yaw - Math.atan2(right, forward);
  const [x, z] = [-Math.sin(angle) * AHEAD, -Math.cos(angle) * AHEAD];
  const [nx, ny, nz] = state.groundNormal;
  // In small steps, as two solids that touch at a corner leave no way between them.
  for (let i = 0; i < AHEAD_STEPS; i++) {
    vec3.scaleAndAdd(centre, centre, [x, -(x * nx + z * nz) / ny, z], 1 / AHEAD_STEPS);
    if (rig.isInSolid(centre, half, -DEPTH)) return false;
  }
  return true;
}

function canGetAway(rig: Rig, from: CharacterState): boolean {
  const state = createCharacterState();
  for (let eighth = 0; eighth < 8; eighth++) {
    copyCharacterState(state, from);
    const command = { ...createCharacterCommand({ yaw: (eighth * Math.PI) / 4 }), forward: 1 };
    for (let tick = 0; tick < 60; tick++) {
      command.jump = tick >= 20;
      step(rig, state, command);
      if (vec3.distance(state.position, from.position) > AWAY) return true;
    }
  }
  return false;
}
