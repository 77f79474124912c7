import { createAuthority, createReplica, defineReplication, field } from '@zfx/network';
import type { Player, Replica } from '@zfx/network';
import { median, timeInTurns } from '../../measure.js';
import { costResult, type Result } from '../../result.js';
import { colyseusSizes, colyseusViews } from './colyseus.js';
import { checkView, PER_METRE, PER_RADIAN, PLAYERS, recordMotion, UPDATES } from './motion.js';
import type { Pose, Update } from './motion.js';

/** Updates at the start that are left out on both sides, since they carry the whole state. */
const SETTLING = 10;
/** Updates until an acknowledgement is back: 167 ms. */
const ROUND_TRIP = 5;
const RUNS = 5;

const poses = defineReplication({
  tickRate: 30,
  snapshotRate: 30,
  command: {},
  avatar: {
    fields: {
      position: field.array(field.fixed(-64, 64 - 1 / PER_METRE, 1 / PER_METRE), 3),
      yaw: field.angle(16),
      pitch: field.angle(16),
      grounded: field.bool(),
    },
  },
});
type Spec = typeof poses.spec;

/** Returns a function that sends the next update to each client that `sendTo` gives a function. */
function createSender(
  updates: readonly Update[],
  filters: boolean,
  sendTo: (client: number) => ((bytes: Uint8Array) => void) | undefined,
): { players: Player<Spec>[]; send: () => void } {
  let { sees } = updates[0];
  const authority = createAuthority(poses, {
    bytesPerSecond: Infinity,
    relevance: filters ? (player, { id }) => sees[player.id * PLAYERS + id - 1] : undefined,
    update(_, tick) {
      sees = updates[tick - 1].sees;
      for (let i = 0; i < PLAYERS; i++) {
        const { state } = avatars[i];
        const pose = updates[tick - 1].poses[i];
        state.position[0] = pose.x / PER_METRE;
        state.position[1] = pose.y / PER_METRE;
        state.position[2] = pose.z / PER_METRE;
        state.yaw = pose.yaw / PER_RADIAN;
        state.pitch = pose.pitch / PER_RADIAN;
        state.grounded = pose.grounded;
      }
    },
  });
  const players = Array.from({ length: PLAYERS }, (_, i) => authority.addPlayer(i, sendTo(i)));
  const avatars = players.map((player) => authority.spawn('avatar', player));
  return { players, send: () => authority.step() };
}

function poseIn(replica: Replica<Spec>, player: number): Pose | undefined {
  const state = replica.entity(player + 1)?.state;
  if (!state) return undefined;
  const [x, y, z] = state.position.map((metres) => metres * PER_METRE);
  const [yaw, pitch] = [state.yaw, state.pitch].map((angle) => Math.round(angle * PER_RADIAN));
  return { x, y, z, yaw, pitch, grounded: state.grounded };
}

/**
 * Plays the updates to real replicas, and checks all that they show.
 * @param lags For each client, the updates until its answer is back.
 * @returns The first client's sizes, and for each update the answers that come before it.
 */
function playChecked(
  updates: readonly Update[],
  filters: boolean,
  lags: readonly number[],
): { sizes: number[]; answers: (Uint8Array | undefined)[][] } {
  const replicas = lags.map(() => createReplica(poses));
  // Their clocks race ahead, so that they show the newest update unblended.
  const checkers = lags.map(() => createReplica(poses));
  const sizes: number[] = [];
  const answers = updates.map((): (Uint8Array | undefined)[] => []);
  const { players, send } = createSender(updates, filters, (client) => {
    if (client >= lags.length) return undefined;
    return (bytes) => {
      if (client === 0) sizes.push(bytes.length);
      replicas[client].receive(bytes);
      checkers[client].receive(bytes);
    };
  });
  for (let i = 0; i < updates.length; i++) {
    answers[i].forEach((bytes, client) => bytes && players[client].receive(bytes));
    send();
    for (const [client, replica] of replicas.entries()) {
      const answer = replica.update(i / 30)?.slice();
      if (answers[i + lags[client]]) answers[i + lags[client]][client] = answer;
      checkers[client].update(i);
      const decoded = (player: number): Pose | undefined => poseIn(checkers[client], player);
      if (i > 0) checkView('ZFX', updates[i], filters ? client : undefined, decoded);
    }
  }
  return { sizes, answers };
}

function settledMean(values: readonly number[]): number {
  return values.slice(SETTLING).reduce((sum, value) => sum + value) / (values.length - SETTLING);
}

export function compareEncoding(): Result[] {
  const updates = recordMotion();
  const peerName = '@colyseus/schema';
  const peer = settledMean(colyseusSizes(updates));
  const sizeAt = (lag: number): number => settledMean(playChecked(updates, false, [lag]).sizes);

  const lags = Array.from({ length: PLAYERS }, (_, client) => 1 + (client % 6));
  const { answers } = playChecked(updates, true, lags);
  updates.forEach(colyseusViews(updates, true));
  const runs = Array.from({ length: RUNS }, () => {
    const { players, send } = createSender(updates, true, () => () => {});
    let next = 0;
    const ours = (): void => {
      const due = answers[next++];
      for (let client = 0; client < PLAYERS; client++) {
        if (due[client]) players[client].receive(due[client]!);
      }
      send();
    };
    const rounds = { warmUpRounds: SETTLING, rounds: UPDATES - SETTLING };
    return timeInTurns({ ours, peer: colyseusViews(updates, false) }, rounds);
  });

  const name = 'Bytes per update, 64 moving players';
  const common = { unit: 'bytes', peer, peerName, target: 2 };
  return [
    costResult({ ...common, name: `${name}, acknowledged after 167 ms`, ours: sizeAt(ROUND_TRIP) }),
    costResult({ ...common, name: `${name}, acknowledged at once`, ours: sizeAt(1) }),
    costResult({
      name: 'Encoding an update for 64 clients, each with its own view',
      unit: 'ms',
      ours: median(runs.map((run) => run.ours)),
      peer: median(runs.map((run) => run.peer)),
      peerName,
      target: 1,
    }),
  ];
}
