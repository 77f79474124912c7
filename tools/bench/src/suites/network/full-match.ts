import { createAuthority, createReplica, type Entity } from '@zfx/network';
import { vec3, type Vec3 } from '@zfx/zfx3d';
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

interface MatchCost {
  /** Of taking every client's packet, stepping every character, and writing every snapshot. */
  readonly tickMs: number[];
  readonly bytesPerSecond: number;
  /** Entities' news that had to wait. */
  readonly deferred: number;
}

/** Everyone sees everything, and an answer takes from 50 to 200 ms. */
function playMatch(count: number): MatchCost {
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
  const seats = Array.from({ length: count }, (_, id) => {
    const replica = createReplica(shooter);
    const inbox = { bytes: new Uint8Array(2048), size: 0 };
    const player = authority.addPlayer(id, (bytes) => {
      inbox.bytes.set(bytes);
      inbox.size = bytes.length;
    });
    placeAtRandom(authority.spawn('avatar', player).state, random);
    const answers = new Array<Uint8Array | undefined>(3 + (id % 10)).fill(undefined);
    return { replica, player, inbox, answers, play: createRestlessPlayer(id + 1) };
  });

  const tickMs: number[] = [];
  for (let tick = 0; tick < WARM_UP_TICKS + TICKS; tick++) {
    const start = performance.now();
    for (const { player, answers } of seats) if (answers[0]) player.receive(answers[0]);
    authority.step();
    if (tick >= WARM_UP_TICKS) tickMs.push(performance.now() - start);
    for (const { replica, inbox, answers, play } of seats) {
      if (inbox.size > 0) replica.receive(inbox.bytes.subarray(0, inbox.size));
      inbox.size = 0;
      play(replica.command);
      answers.shift();
      answers.push(replica.update(tick / shooter.tickRate + 1e-6)?.slice());
    }
  }
  const counters = seats.map(({ player }) => player.counters);
  if (counters.some(({ missingCommands }) => missingCommands > TICKS / 100)) {
    throw new Error('commands did not reach the server in time');
  }
  const most = Math.max(...counters.map(({ snapshotBytes }) => snapshotBytes));
  const deferred = counters.reduce((sum, counter) => sum + counter.deferred, 0);
  return { tickMs, deferred, bytesPerSecond: (most * shooter.tickRate) / (WARM_UP_TICKS + TICKS) };
}

export function measureMatches(): Result[] {
  const small = playMatch(16);
  if (small.deferred > 0) throw new Error('the match of 16 was thinned to fit');
  const times = playMatch(64).tickMs.sort((a, b) => a - b);
  const budget = { peerName: 'budget', target: 1 };
  return [
    costResult({
      name: 'Snapshots to the worst placed of 16 players moving and firing, none held back',
      unit: 'kB/s',
      ours: small.bytesPerSecond / 1000,
      peer: 8,
      ...budget,
    }),
    costResult({
      name: 'Server tick for 64 players moving and firing, without sockets, 99th percentile',
      unit: 'ms',
      ours: times[Math.floor(times.length * 0.99)],
      peer: 4,
      ...budget,
    }),
  ];
}
