import { createMatchClient, createMatchServer, RULES } from '@zfx/deathmatch-rules';
import type {
  Match,
  MatchClient,
  MatchCounters,
  MatchServer,
  PlayerView,
} from '@zfx/deathmatch-rules';
import type { Level } from '@zfx/level';
import { createLocalTransport, createSimulator, createVirtualTimeline } from '@zfx/network';
import type { Link, LinkListener, VirtualTimeline } from '@zfx/network';
import { vec3 } from '@zfx/zfx3d';
import { seededRandom } from '../rays/random.js';

/** Seconds before the measurement: the countdown, and time to spread out. */
export const WARM_UP = 8;
/** Metres a second, the frozen and those against a wall included. */
const MIN_MEAN_SPEED = 3;

/** A frame that reached the server. */
export interface Arrival {
  readonly time: number;
  readonly link: number;
  readonly frame: Uint8Array;
  readonly isDatagram: boolean;
}

export interface CrowdGame {
  readonly count: number;
  readonly seconds: number;
  readonly arrivals: readonly Arrival[];
  readonly counters: MatchCounters;
  /** All that the worst placed client was sent, reliable news and our own headers included. */
  readonly bytesPerSecond: number;
}

export function hostCrowd(
  level: Level,
  count: number,
): { timeline: VirtualTimeline; server: MatchServer; match: Match } {
  const timeline = createVirtualTimeline();
  const server = createMatchServer({ levels: { level }, timeline, seed: 1 });
  const { current } = server.createMatch({ maxPlayers: count, scoreLimit: 0, timeLimit: 0 });
  return { timeline, server, match: current };
}

/** Runs, strafes, jumps and never stops firing: at the nearest in sight, or else ahead. */
function createHunter(client: MatchClient, seed: number): () => void {
  const random = seededRandom(seed);
  const { input } = client;
  const chest = vec3.create();
  let target: PlayerView | undefined;
  let turn = 0;
  let frame = seed;
  return () => {
    const { view } = client;
    if (!view) return;
    const eye = view.eye.position;
    const chestOf = ({ position }: PlayerView): typeof chest =>
      vec3.set(chest, position[0], position[1] + 1, position[2]);
    if (frame++ % 20 === 0) {
      target = view.players
        .filter((it) => !it.isSelf && !it.isFrozen)
        .sort((a, b) => vec3.distance(a.position, eye) - vec3.distance(b.position, eye))
        .slice(0, 3)
        .find((it) => view.arena.world.tracer.lineOfSight(eye, chestOf(it)));
      turn = (random(0, 1) - 0.5) * (vec3.length(view.self.velocity) < 4 ? 0.4 : 0.08);
      Object.assign(input, {
        forward: 1,
        right: Math.round(2 * random(0, 1) - 1),
        jump: random(0, 1) < 0.2,
        fire: true,
      });
    }
    if (!target) return void Object.assign(input, { yaw: input.yaw + turn, pitch: turn });
    const [x, y, z] = vec3.subtract(chest, chestOf(target), eye);
    input.yaw = Math.atan2(-x, -z) + (random(0, 1) - 0.5) * 0.4;
    input.pitch = Math.atan2(y, Math.hypot(x, z)) + (random(0, 1) - 0.5) * 0.1;
  };
}

/** Real clients play on the real server in virtual time, on lines of 40 to 160 ms there and back. */
export function playCrowd(level: Level, count: number, seconds: number): CrowdGame {
  const { timeline, server, match } = hostCrowd(level, count);
  const arrivals: Arrival[] = [];
  let links = 0;
  const accept = (far: Link): LinkListener => {
    const listener = server.network.accept(far);
    const link = links++;
    return {
      ...listener,
      frame(frame, isDatagram) {
        arrivals.push({ time: timeline.now(), link, frame, isDatagram });
        listener.frame(frame, isDatagram);
      },
    };
  };
  const players = Array.from({ length: count }, (_, i) => {
    const conditions = { delay: 0.02 + 0.02 * (i % 4), jitter: 0.004, loss: 0.01 };
    const transport = createSimulator(createLocalTransport({ accept, timeline }), {
      timeline,
      conditions,
      seed: i,
    });
    const client = createMatchClient({
      transport,
      timeline,
      name: `Player ${i}`,
      loadLevel: () => level,
    });
    return { client, play: createHunter(client, i + 1) };
  });
  let metres = 0;
  const run = (time: number): number[] => {
    for (let frame = 0; frame < time * RULES.tickRate; frame++) {
      timeline.advance(1 / RULES.tickRate);
      for (const { client, play } of players) {
        play();
        client.update();
        if (client.view) metres += vec3.length(client.view.self.velocity) / RULES.tickRate;
      }
    }
    return players.map(({ client }) => client.network.bytesReceived);
  };

  const before = run(WARM_UP);
  const { shots, freezes } = match.counters;
  metres = 0;
  const bytes = run(seconds).map((total, i) => total - before[i]);
  const counters = { ...match.counters };
  if (players.some(({ client }) => client.state !== 'playing'))
    throw new Error('a client fell out of the match');
  if (counters.shots - shots < 2 * count * seconds || counters.freezes === freezes)
    throw new Error('the players did not fight');
  if (!(metres > MIN_MEAN_SPEED * count * seconds)) throw new Error('the players did not move');
  for (const { client } of players) client.dispose();
  server.dispose();
  return { count, seconds, arrivals, counters, bytesPerSecond: Math.max(...bytes) / seconds };
}
