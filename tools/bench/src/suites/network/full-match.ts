import {
  createAuthority,
  createReplica,
  type Authority,
  type Entity,
  type Player,
} from '@zfx/network';
import { vec3, type Vec3 } from '@zfx/zfx3d';
import { median } from '../../measure.js';
import { costResult, type Result } from '../../result.js';
import { seededRandom } from '../rays/random.js';
import { createArena, createRestlessPlayer, placeAtRandom, shooter, walk } from './arena.js';

type Spec = typeof shooter.spec;

const WARM_UP_TICKS = 300;
const TICKS = 900;
/** Ticks. Each player fires twice a second, and a bolt flies for two thirds of one. */
const RELOAD = 30;
const FLIGHT = 40;
/** Metres in a tick. */
const BOLT_SPEED = 0.5;

const RUNS = 3;

/** For each tick and client, the packet that comes before it. */
type Answers = (Uint8Array | undefined)[][];

interface Match {
  readonly authority: Authority<Spec>;
  readonly players: readonly Player<Spec>[];
}

/** Everyone sees everything. */
function createMatch(count: number, send: (id: number, bytes: Uint8Array) => void): Match {
  const world = createArena();
  const random = seededRandom(2);
  const bolts: { entity: Entity<Spec, 'bolt'>; velocity: Vec3; born: number }[] = [];
  const authority = createAuthority(shooter, {
    relevance: (_, { kind }) => (kind === 'avatar' ? 4 : 1),
    update(_, tick) {
      for (const { id, avatar, command } of authority.players) {
        walk(avatar!.state, command, world);
        if ((tick + id) % RELOAD > 0) continue;
        const entity = authority.spawn('bolt');
        const { position, yaw, pitch } = avatar!.state;
        vec3.copy(entity.state.position, position);
        entity.state.shooter = id;
        const velocity = vec3.fromValues(-Math.sin(yaw), pitch, -Math.cos(yaw));
        bolts.push({ entity, velocity: vec3.scale(velocity, velocity, BOLT_SPEED), born: tick });
      }
      for (const { entity, velocity } of bolts) {
        vec3.add(entity.state.position, entity.state.position, velocity);
      }
      while (bolts.length > 0 && bolts[0].born + FLIGHT <= tick) {
        const { entity } = bolts.shift()!;
        authority.emit('impact', entity.state);
        entity.despawn();
      }
    },
  });
  const players = Array.from({ length: count }, (_, id) => {
    const player = authority.addPlayer(id, (bytes) => send(id, bytes));
    placeAtRandom(authority.spawn('avatar', player).state, random);
    return player;
  });
  return { authority, players };
}

function runTick({ authority, players }: Match, answers: Answers[number]): void {
  for (let id = 0; id < players.length; id++) if (answers[id]) players[id].receive(answers[id]!);
  authority.step();
}

function sentBytes({ players }: Match): number[] {
  return players.map(({ counters }) => counters.snapshotBytes);
}

/** Plays with real replicas, whose answers take from 50 to 200 ms. */
function playMatch(count: number): { match: Match; answers: Answers } {
  const replicas = Array.from({ length: count }, () => createReplica(shooter));
  const plays = replicas.map((_, id) => createRestlessPlayer(id + 1));
  const match = createMatch(count, (id, bytes) => replicas[id].receive(bytes));
  const answers: Answers = Array.from({ length: WARM_UP_TICKS + TICKS }, () => []);
  for (let tick = 0; tick < answers.length; tick++) {
    runTick(match, answers[tick]);
    for (const [id, replica] of replicas.entries()) {
      plays[id](replica.command);
      const answer = replica.update(tick / shooter.tickRate + 1e-6)?.slice();
      const due = answers.at(tick + 3 + (id % 10));
      if (due) due[id] = answer;
    }
  }
  if (match.players.some(({ counters }) => counters.missingCommands > TICKS / 100)) {
    throw new Error('commands did not reach the server in time');
  }
  return { match, answers };
}

/**
 * Times taking every client's packet, stepping every character, and writing every snapshot. The
 * match is played again from its packets, since no real server shares its caches and its garbage
 * collector with 64 clients.
 */
function timeSlowTicks({ match, answers }: ReturnType<typeof playMatch>): number {
  const again = createMatch(match.players.length, () => {});
  const times = answers.map((due) => {
    const start = performance.now();
    runTick(again, due);
    return performance.now() - start;
  });
  if (sentBytes(again).join() !== sentBytes(match).join()) throw new Error('the replay differs');
  return times.slice(WARM_UP_TICKS).sort((a, b) => a - b)[Math.floor(TICKS * 0.99)];
}

export function measureMatches(): Result[] {
  const small = playMatch(16).match;
  if (small.players.some(({ counters }) => counters.deferred > 0)) {
    throw new Error('the match of 16 was thinned to fit');
  }
  const large = playMatch(64);
  const budget = { peerName: 'budget', target: 1 };
  return [
    costResult({
      name: 'Snapshots to the worst placed of 16 players moving and firing, none held back',
      unit: 'kB/s',
      ours: (Math.max(...sentBytes(small)) * shooter.tickRate) / small.authority.tick / 1000,
      peer: 8,
      ...budget,
    }),
    costResult({
      name: 'Server tick for 64 players moving and firing, without sockets, 99th percentile',
      unit: 'ms',
      ours: median(Array.from({ length: RUNS }, () => timeSlowTicks(large))),
      peer: 4,
      ...budget,
    }),
  ];
}
