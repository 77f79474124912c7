import { cellAt, createLevelTracer, type Level } from '@zfx/level';
import { ARENA_TUNING, copyCharacterState, createCharacterState } from '@zfx/movement';
import { stepCharacter, type CharacterCommand, type CharacterWorld } from '@zfx/movement';
import { createBvh } from '@zfx/scene-management';
import { vec3, type Vec3 } from '@zfx/zfx3d';
import { timeInTurns } from '../../measure.js';
import type { Result } from '../../result.js';
import { seededRandom } from '../rays/random.js';
import type { Arena } from './maps.js';
import { randomCommands, ROUND, standingPoint, TICK } from './play.js';
import { createRapierWalker, type Walker } from './rapier.js';

const ROUNDS = 10;
/** Ours plays them so many times in a turn, so that all turns take about as long. */
const REPEATS = 10;
/** A walker that covers less of our distance, or is in the level less often, did other work. */
const MIN_DISTANCE_SHARE = 0.6;
const MIN_INSIDE_SHARE = 0.9;

interface Round {
  readonly start: Vec3;
  readonly commands: CharacterCommand[];
}

/** Steps per second beside Rapier, whose figure is that of the faster of its two shapes. */
export async function speedRows({ level, triangles }: Arena): Promise<Result[]> {
  if (!triangles) throw new Error('The speed benchmark needs a source map.');
  const tracer = createLevelTracer(level, { doors: false });
  const bvh = createBvh(triangles);
  const random = seededRandom(2);
  const rounds = Array.from({ length: ROUNDS }, () => ({
    start: standingPoint(level, tracer, ARENA_TUNING, random),
    // Rapier has no crouch.
    commands: randomCommands(random, 0),
  }));
  const walkers = {
    triangles: createWalker(bvh),
    brushes: createWalker(tracer),
    box: await createRapierWalker(triangles, 'box'),
    capsule: await createRapierWalker(triangles, 'capsule'),
  };
  const ours = survey(walkers.triangles, rounds, level);
  for (const [name, walker] of Object.entries(walkers)) {
    const { metres, inside } = survey(walker, rounds, level);
    const summary = `${name}: ${metres.toFixed(0)} m, ${(100 * inside).toFixed(1)}% in the level`;
    if (metres < MIN_DISTANCE_SHARE * ours.metres || inside < MIN_INSIDE_SHARE) {
      throw new Error(`The walkers did unlike work. ${summary}`);
    }
    console.error(summary);
  }

  const repeated = Array.from({ length: REPEATS }, () => rounds).flat();
  const times = timeInTurns(
    {
      triangles: () => play(walkers.triangles, repeated),
      brushes: () => play(walkers.brushes, repeated),
      box: () => play(walkers.box, rounds),
      capsule: () => play(walkers.capsule, rounds),
    },
    { rounds: 7, warmUpRounds: 2 },
  );
  tracer.dispose();
  bvh.dispose();
  const rate = (milliseconds: number): number => (ROUNDS * ROUND * 1000) / milliseconds;
  const shape = times.box < times.capsule ? 'box' : 'capsule';
  const row = (name: string, milliseconds: number): Result => ({
    name: `lqdm7, character steps on ${name}`,
    unit: 'steps/s',
    ours: rate(milliseconds),
    peer: rate(times[shape]),
    peerName: `Rapier (${shape}, on the triangles)`,
    ratio: times[shape] / milliseconds,
    target: 10,
  });
  return [
    row('the same triangles', times.triangles / REPEATS),
    row('its brushes', times.brushes / REPEATS),
  ];
}

function createWalker(world: CharacterWorld): Walker {
  const state = createCharacterState();
  return {
    position: state.position,
    start: (position) => void copyCharacterState(state, createCharacterState({ position })),
    step: (command) => void stepCharacter(state, state, command, world, ARENA_TUNING, TICK),
  };
}

function play(walker: Walker, rounds: readonly Round[]): void {
  for (const { start, commands } of rounds) {
    walker.start(start);
    for (const command of commands) walker.step(command);
  }
}

function survey(
  walker: Walker,
  rounds: readonly Round[],
  level: Level,
): { metres: number; inside: number } {
  let [metres, inside] = [0, 0];
  for (const { start, commands } of rounds) {
    walker.start(start);
    for (const command of commands) {
      const before = vec3.clone(walker.position);
      walker.step(command);
      const [x, y, z] = walker.position;
      metres += vec3.distance(before, walker.position);
      if (cellAt(level, [x, y + ARENA_TUNING.height / 2, z]) >= 0) inside++;
    }
  }
  return { metres, inside: inside / (ROUNDS * ROUND) };
}
