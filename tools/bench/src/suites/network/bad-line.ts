import { createAuthority, createClient, createLocalTransport, createReplica } from '@zfx/network';
import { createServer, createSimulator, createVirtualTimeline } from '@zfx/network';
import { hostReplication, joinReplication } from '@zfx/network';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { costResult, type Result } from '../../result.js';
import { seededRandom } from '../rays/random.js';
import { createArena, createRestlessPlayer, placeAtRandom, shooter, walk } from './arena.js';

const CLIENTS = 8;
/** Seconds. All of them count, from the moment that a client has its avatar. */
const DURATION = 120;
/** Not a multiple of the tick rate, so that frames and ticks slide past each other. */
const FRAME_RATE = 75;
const CONDITIONS = { delay: 0.075, jitter: 0.03, loss: 0.05 };
/** Metres. A shot must pass this near to the point aimed at: a head, not a body. */
const TARGET_RADIUS = 0.15;

interface LineFigures {
  /** The most frames from an input until the drawn avatar shows it. */
  readonly framesToShow: number;
  /** Percentages. */
  readonly uncorrected: number;
  readonly hits: number;
}

function missDistance(from: ReadonlyVec3, yaw: number, pitch: number, to: ReadonlyVec3): number {
  const level = Math.cos(pitch);
  const ray = vec3.fromValues(-Math.sin(yaw) * level, Math.sin(pitch), -Math.cos(yaw) * level);
  const way = vec3.subtract(vec3.create(), to, from);
  return vec3.dot(way, ray) < 0 ? Infinity : vec3.length(vec3.cross(way, way, ray));
}

/** Clients run about and shoot at each other, in virtual time. Nothing else disturbs them. */
function playOverBadLine(datagrams: boolean): LineFigures {
  const world = createArena();
  const random = seededRandom(3);
  const timeline = createVirtualTimeline();
  const server = createServer({ timeline });
  const totals = { shots: 0, hits: 0, framesToShow: 0 };
  /** The target of each shot, by player and tick. */
  const aimedAt = new Map<string, number>();
  const [before, origin] = [vec3.create(), vec3.create()];
  const past = shooter.createState('avatar');

  const authority = createAuthority(shooter, {
    update(_, tick) {
      for (const player of authority.players) {
        const { command, avatar } = player;
        vec3.copy(before, avatar!.state.position);
        walk(avatar!.state, command, world);
        const id = aimedAt.get(`${player.id} ${tick}`);
        const target = authority.players.find((other) => other.avatar!.id === id)?.avatar;
        if (!command.fire || !target || !authority.rewind(past, target, player)) continue;
        vec3.lerp(origin, before, avatar!.state.position, player.viewShare);
        const miss = missDistance(origin, command.yaw, command.pitch, past.position);
        if (miss <= TARGET_RADIUS) totals.hits++;
      }
    },
  });
  hostReplication(authority, server, {
    onJoin: (player) => placeAtRandom(authority.spawn('avatar', player).state, random),
  });

  let isOver = false;
  const seats = Array.from({ length: CLIENTS }, (_, i) => {
    const options = { timeline, seed: i + 1, conditions: { ...CONDITIONS, datagrams } };
    const transport = createSimulator(createLocalTransport(server), options);
    const client = createClient({ transport, timeline });
    const replica = createReplica(shooter, {
      step: (avatar, command) => walk(avatar, command, world),
      smooth: { position: 2 },
      onTick(tick) {
        const { command, avatar, entities } = replica;
        const other = entities[Math.floor(random(0, entities.length))];
        command.fire = false;
        if (isOver || tick % 10 > 0 || !avatar || !other || other.owned) return;
        // The picture is still that of the last frame.
        const [x, y, z] = vec3.subtract(vec3.create(), other.state.position, avatar.position);
        command.yaw = Math.atan2(-x, -z);
        command.pitch = Math.atan2(y, Math.hypot(x, z));
        command.fire = true;
        aimedAt.set(`${client.id} ${tick}`, other.id);
        totals.shots++;
      },
    });
    return { replica, link: joinReplication(replica, client), play: createRestlessPlayer(i + 1) };
  });
  function frame(): void {
    timeline.advance(1 / FRAME_RATE);
    for (const { link } of seats) link.update();
  }

  for (let i = 0; i < (DURATION + 2) * FRAME_RATE; i++) {
    isOver = i >= DURATION * FRAME_RATE;
    for (const { replica, play } of seats) play(replica.command);
    frame();
  }
  const sum = (key: 'checks' | 'corrections'): number =>
    seats.reduce((total, { replica }) => total + replica.counters[key], 0);
  const uncorrected = 100 * (1 - sum('corrections') / sum('checks'));

  // Standing still, each in turn presses jump, and counts frames until it is drawn higher.
  for (const { replica } of [...seats, ...seats, ...seats]) {
    Object.assign(replica.command, { forward: 0, right: 0, jump: false });
    for (let i = 0; i < 2.03 * FRAME_RATE; i++) frame();
    const height = replica.avatar!.position[1];
    replica.command.jump = true;
    let frames = 0;
    for (; frames < FRAME_RATE && replica.avatar!.position[1] <= height; frames++) frame();
    totals.framesToShow = Math.max(totals.framesToShow, frames);
  }
  server.dispose();
  return {
    framesToShow: totals.framesToShow,
    uncorrected,
    hits: (100 * totals.hits) / totals.shots,
  };
}

/** The targets are for datagrams. Over a stream the figures are only reported. */
export function compareLines(): Result[] {
  return [true, false].flatMap((datagrams) => {
    const { framesToShow, uncorrected, hits } = playOverBadLine(datagrams);
    const line = `150 ms, 30 ms jitter, 5% loss, ${datagrams ? 'unreliable' : 'reliable'} channel`;
    const budget = { peerName: 'budget', target: datagrams ? 1 : 0 };
    const share = (what: string, ours: number): Result => {
      return { name: `${line}: ${what}`, unit: '%', ours, peer: 99, ratio: ours / 99, ...budget };
    };
    const name = `${line}: until own input shows, at worst`;
    return [
      costResult({ name, unit: 'frames', ours: framesToShow, peer: 1, ...budget }),
      share('predicted ticks that need no correction', uncorrected),
      share('true shots that hit', hits),
    ];
  });
}
