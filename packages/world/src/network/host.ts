import { ZfxError } from '@zfx/core';
import { copyCharacterState, createCharacterState } from '@zfx/movement';
import { createAuthority, hostReplication } from '@zfx/network';
import type { Authority, AuthorityOptions, HostOptions } from '@zfx/network';
import type { Player, Replication, Room } from '@zfx/network';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import type { World, WorldEvent } from '../types.js';
import { checkWorld, type WorldSpec } from './spec.js';
import { measureEye, Seat, warp, type WorldRules } from './step.js';

/**
 * It also takes the options of `createAuthority` and `hostReplication`. Here `update` is optional,
 * and runs last in each tick.
 */
export interface HostWorldOptions<S = WorldSpec, Data = unknown>
  extends WorldRules<S>, HostOptions<S, Data>, Partial<Omit<AuthorityOptions<S>, 'tick'>> {
  /** Where players begin, such as a level's `spawnPoints`. */
  readonly starts: readonly { readonly position: ReadonlyVec3; readonly yaw: number }[];
  /** Hears the world's events, once all have moved and before `update`. */
  readonly onEvent?: (event: WorldEvent) => void;
}

/** The server's side of a world. */
export interface WorldHost<S = WorldSpec> {
  readonly authority: Authority<S>;
  /**
   * Gives a player an avatar, or moves the one that it has. The game's own fields stay as they are.
   * @param start Default: of `starts`, the one that is furthest from the others.
   */
  spawn(player: Player<S>, start?: HostWorldOptions['starts'][number]): void;
  /** Stops the ticks, and removes the room's players. The world and the room stay open. */
  dispose(): void;
}

/**
 * Gives each client of a room a character in a world, and runs the ticks. Throws `world/bad-option`
 * if there are no `starts`, or the definition does not fit the world.
 */
export function hostWorld<S extends WorldSpec, Data>(
  replication: Replication<S>,
  world: World,
  room: Room<Data>,
  options: HostWorldOptions<NoInfer<S>, Data>,
): WorldHost<S> {
  // The game's own fields are only passed through.
  const settings = options as unknown as HostWorldOptions<WorldSpec, Data>;
  return host(replication, world, room, settings) as unknown as WorldHost<S>;
}

function host<Data>(
  replication: Replication<WorldSpec>,
  world: World,
  room: Room<Data>,
  options: HostWorldOptions<WorldSpec, Data>,
): WorldHost {
  const { starts, tuning, update, onEvent, onJoin, onLeave, onError } = options;
  checkWorld(replication, world);
  if (starts.length === 0) {
    const message = 'Players have nowhere to start. Give the level an info_player_start.';
    throw new ZfxError('world/bad-option', message);
  }
  const spare: Seat[] = [];
  const seats: Seat[] = [];
  const seated: Player<WorldSpec>[] = [];

  function runTick(dt: number, tick: number): void {
    const { players, match } = authority;
    let count = 0;
    for (let i = 0; i < players.length; i++) {
      const { avatar } = players[i];
      if (!avatar) continue;
      (seats[count] = spare[count] ??= new Seat(options)).take(avatar.state);
      seated[count++] = players[i];
    }
    seats.length = seated.length = count;
    world.step(seats);
    for (let i = 0; i < count; i++) seats[i].step(world, seated[i].command);
    const events = world.takeEvents();
    for (let e = 0; e < events.length; e++) {
      for (let i = 0; i < count; i++) seats[i].hear(events[e]);
      onEvent?.(events[e]);
    }
    update?.(dt, tick);
    match.words.set(world.state.words);
  }

  function furthestStart(player: Player<WorldSpec>): (typeof starts)[number] {
    const others = authority.players.flatMap((other) => (other !== player && other.avatar) || []);
    const gaps = starts.map(({ position }) =>
      Math.min(...others.map(({ state }) => vec3.distance(state.position, position))),
    );
    return starts[gaps.indexOf(Math.max(...gaps))];
  }

  function spawn(player: Player<WorldSpec>, start = furthestStart(player)): void {
    const { state } = player.avatar ?? authority.spawn('avatar', player);
    copyCharacterState(state, createCharacterState(start));
    state.player = player.id;
    measureEye(state, tuning);
    warp(state, start.yaw);
  }

  const { relevance, bytesPerSecond, maxRewind } = options;
  const authority: Authority<WorldSpec> = createAuthority(replication, {
    update: runTick,
    tick: world.state.tick,
    relevance,
    bytesPerSecond,
    maxRewind,
  });
  const hosted = hostReplication(authority, room, {
    onJoin(player, peer) {
      spawn(player);
      onJoin?.(player, peer);
    },
    onLeave,
    onError,
  });
  return { authority, spawn, dispose: () => hosted.dispose() };
}
