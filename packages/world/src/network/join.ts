import type { CharacterCommand } from '@zfx/movement';
import { createReplica, joinReplication } from '@zfx/network';
import type { Client, Replica, ReplicaOptions, Replication, StepContext } from '@zfx/network';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import type { World, WorldEvent } from '../types.js';
import { checkWorld, WARP_COUNTS, type WorldAvatar, type WorldSpec } from './spec.js';
import { Seat, type WorldRules } from './step.js';

/** Metres. A larger correction is a jump: a glide would pass through walls. */
const MAX_GLIDE = 2;

/** It also takes the options of `createReplica`. */
export interface JoinWorldOptions<S = WorldSpec>
  extends WorldRules<S>, Omit<ReplicaOptions<S>, 'step'> {
  /** Hears each of the world's events that is predicted here, once. */
  readonly onEvent?: (event: WorldEvent) => void;
}

/** A client's side of a world. */
export interface WorldLink<S = WorldSpec> {
  /** Write the input to its `command`, and draw its `entities`. */
  readonly replica: Replica<S>;
  /** Where the camera goes. It holds once `replica.avatar` is there. */
  readonly eye: ReadonlyVec3;
  /** Where to draw the world's movers, between its last two ticks. */
  readonly alpha: number;
  /**
   * Call it each frame. It sends commands, predicts, and leaves the world as it is to be drawn. After
   * a spawn or a teleport it turns `replica.command.yaw`. It throws as a `ReplicaLink` does.
   */
  update(): void;
  /** The world and the client stay open, and `update` does nothing from now on. */
  dispose(): void;
}

/**
 * Plays in the world that a server hosts, predicting one's own character and what it sets off. The
 * link steps and rewinds `world`, so give it one of its own. Throws `world/bad-option` if the
 * definition does not fit that.
 */
export function joinWorld<S extends WorldSpec>(
  replication: Replication<S>,
  world: World,
  client: Client,
  options: JoinWorldOptions<NoInfer<S>>,
): WorldLink<S> {
  // The game's own fields are only passed through.
  const settings = options as unknown as JoinWorldOptions;
  return join(replication, world, client, settings) as unknown as WorldLink<S>;
}

function join(
  replication: Replication<WorldSpec>,
  world: World,
  client: Client,
  options: JoinWorldOptions,
): WorldLink {
  checkWorld(replication, world);
  const seat = new Seat(options);
  const seats = [seat];
  const moment = { tick: 0, words: world.state.words };
  const eye = vec3.create();
  /** The avatar's count when the view was last turned, or -1. */
  let warps = -1;
  let isDisposed = false;

  function goTo(words: Int32Array, tick: number): void {
    moment.tick = Math.max(0, tick);
    moment.words = words;
    world.restore(moment);
  }

  function step(
    avatar: WorldAvatar,
    command: Readonly<CharacterCommand>,
    { match, tick, isFirst }: StepContext<WorldSpec>,
  ): void {
    goTo(match.words, tick - 1);
    seat.take(avatar);
    world.step(seats);
    seat.step(world, command);
    const events = world.takeEvents();
    for (let i = 0; i < events.length; i++) {
      seat.hear(events[i]);
      if (isFirst) options.onEvent?.(events[i]);
    }
    match.words.set(world.state.words);
  }

  function follow(avatar: Readonly<WorldAvatar>): void {
    vec3.copy(eye, avatar.position);
    eye[1] += avatar.eyeHeight;
    // A count that goes back is a teleport that was wrongly predicted.
    const ahead = (avatar.warps - warps + WARP_COUNTS) % WARP_COUNTS;
    if (warps < 0 || (ahead > 0 && ahead <= WARP_COUNTS / 2)) replica.command.yaw = avatar.warpYaw;
    warps = avatar.warps;
  }

  const smooth = { position: MAX_GLIDE, eyeHeight: MAX_GLIDE, ...options.smooth };
  const replica = createReplica(replication, { ...options, step, smooth });
  const link = joinReplication(replica, client);
  const stopListening = client.on('welcome', () => (warps = -1));
  return {
    replica,
    eye,
    get alpha() {
      return replica.time - Math.floor(replica.time);
    },
    update() {
      if (isDisposed) return;
      link.update();
      if (replica.confirmedTick < 0) return;
      goTo(replica.predictedMatch.words, Math.floor(replica.time) + 1);
      if (replica.avatar) follow(replica.avatar);
      else warps = -1;
    },
    dispose() {
      isDisposed = true;
      stopListening();
      link.dispose();
    },
  };
}
