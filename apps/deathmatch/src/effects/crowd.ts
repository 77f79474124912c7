import type { MatchView, PlayerView } from '@zfx/deathmatch-rules';
import { createTrace } from '@zfx/scene-management';
import { vec3 } from '@zfx/zfx3d';
import { DOWN, saturate, UP } from './maths.js';
import { FIRE, FROST, SURGE, WHITE } from './palette.js';
import { BUDGETS } from './quality.js';
import type { Stage } from './stage.js';
import { Stoker } from './stoker.js';

/** Metres within which a player is posed in every frame, and within which it may cast shadows. */
const NEAR = 28;
/** The rest are posed in one frame of so many. */
const POSE_PERIOD = 3;
/** Metres over a floor at which a player's patch of shade has faded away. */
const SHADE_REACH = 4;
/** Metres from the feet: up to the furnace, and up and back to the chimney's mouth. */
const CHEST = 0.95;
const CHIMNEY = { height: 1.7, back: 0.33, left: 0.15 };

/** Gives each player in the view a stoker. */
export class Crowd {
  casters = BUDGETS.high.casters;
  readonly #stage: Stage;
  readonly #byId: (Stoker | undefined)[] = [];
  readonly #spare: Stoker[];
  readonly #trace = createTrace();
  readonly #point = vec3.create();
  /** Squared, for each of the view's players. */
  readonly #distances: number[] = [];
  #frame = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#spare = [new Stoker(stage)];
  }

  /** None for a player who is not drawn. */
  stokerOf(id: number): Stoker | undefined {
    return id >= 0 && id < this.#byId.length ? this.#byId[id] : undefined;
  }

  /** @param unseen The player through whose eyes the camera looks, or -1. */
  update(view: MatchView, unseen: number): void {
    const { players } = view;
    const stage = this.#stage;
    const distances = this.#distances;
    const frame = ++this.#frame;
    for (let i = 0; i < players.length; i++) {
      const { id, position } = players[i];
      distances[i] = id === unseen ? Infinity : vec3.squaredDistance(position, stage.eye);
    }
    for (let i = 0; i < players.length; i++) {
      const player = players[i];
      if (player.id === unseen) continue;
      const stoker = this.stokerOf(player.id) ?? this.#hire(player);
      const isNear = stage.faces(player.position, 2, NEAR);
      stoker.frame = frame;
      stoker.update(player, isNear || (frame + i) % POSE_PERIOD === 0);
      let nearer = 0;
      for (let k = 0; k < players.length; k++)
        if (distances[k] < distances[i] || (distances[k] === distances[i] && k < i)) nearer++;
      stoker.casts = nearer < this.casters && distances[i] < NEAR * NEAR;
      if (stage.faces(player.position, 4, 2 * NEAR)) this.#surround(player, view);
    }
    for (let id = 0; id < this.#byId.length; id++) {
      const stoker = this.#byId[id];
      if (!stoker || stoker.frame === frame) continue;
      stage.show(stoker.node, false);
      this.#spare.push(stoker);
      this.#byId[id] = undefined;
    }
  }

  #hire(player: PlayerView): Stoker {
    const stoker = this.#spare.pop() ?? new Stoker(this.#stage);
    while (this.#byId.length < player.id) this.#byId.push(undefined);
    this.#byId[player.id] = stoker;
    this.#stage.show(stoker.node, true);
    stoker.adopt(player);
    return stoker;
  }

  /** The shade under a player, its light, and what rises from it. */
  #surround(player: PlayerView, { arena }: MatchView): void {
    const { painter, lamps, sprays, seconds } = this.#stage;
    const { position, yaw, rescue } = player;
    const trace = this.#trace;
    const chest = vec3.scaleAndAdd(this.#point, position, UP, CHEST);
    if (arena.world.tracer.raycast(trace, chest, DOWN, SHADE_REACH + CHEST)) {
      const strength = 0.55 * saturate(1 - (trace.distance - CHEST) / SHADE_REACH);
      painter.disc('shade', trace.position, trace.normal, 1.5, WHITE, 1).setData(strength);
    }
    if (player.isFrozen) {
      lamps.add(chest, rescue > 0 ? FIRE : FROST, 0.7, 4.5);
      sprays.burst('mist', position, 5 * seconds);
      if (rescue === 0) return;
      painter.disc('dial', position, UP, 2.8, FIRE, 2.5).setData(rescue, 0.3);
      sprays.burst('hotMotes', position, 40 * seconds);
      return;
    }
    if (player.isPowered) {
      lamps.add(chest, SURGE, 2.5, 6);
      sprays.burst('surgeMotes', position, 40 * seconds);
    }
    if (player.crouched) return;
    const sin = Math.sin(yaw);
    const cos = Math.cos(yaw);
    const chimney = vec3.set(
      this.#point,
      position[0] + sin * CHIMNEY.back - cos * CHIMNEY.left,
      position[1] + CHIMNEY.height,
      position[2] + cos * CHIMNEY.back + sin * CHIMNEY.left,
    );
    sprays.burst('steam', chimney, (3 + 9 * player.heat) * seconds);
  }
}
