import type { ModelName } from '@zfx/deathmatch-content/models';
import type { Arena, Item, Pickup } from '@zfx/deathmatch-rules';
import { createModel, type Model } from '@zfx/renderer/model';
import { createTrace } from '@zfx/scene-management';
import { vec3, type Vec3 } from '@zfx/zfx3d';
import type { Marks } from './marks.js';
import { DOWN, moveTo, pop, saturate, UP } from './maths.js';
import { ITEM_TINTS } from './palette.js';
import type { Stage } from './stage.js';

/** A prize has a light of its own. */
const LOOKS: Record<Item, { model: ModelName; scale: number; isPrize: boolean }> = {
  ember: { model: 'ember', scale: 1.15, isPrize: false },
  'ember-large': { model: 'ember-large', scale: 1.25, isPrize: true },
  plate: { model: 'plate', scale: 1.15, isPrize: false },
  cell: { model: 'cell', scale: 1.1, isPrize: false },
  beam: { model: 'beam', scale: 1.8, isPrize: true },
  overdrive: { model: 'overdrive', scale: 1.4, isPrize: true },
};
/** Metres over its floor, and beyond which one stands still. */
const HOVER = 0.8;
const RANGE = 70;
const RETURN_TIME = 0.45;
/** Metres from a weapon's grip to its middle: up, and ahead. */
const WEAPON_MIDDLE = { up: 0.12, ahead: 0.25 };

interface Spot {
  readonly pickup: Pickup;
  readonly model: Model;
  /** Of the floor under it. One that hangs in the air has none. */
  readonly normal: Vec3 | undefined;
  isThere: boolean;
  shownFor: number;
}

/** The items, each over a dial that counts down to its return. */
export class Pickups {
  readonly #stage: Stage;
  readonly #marks: Marks;
  readonly #arena: Arena;
  readonly #spots: Spot[];
  readonly #point = vec3.create();

  constructor(stage: Stage, marks: Marks, arena: Arena) {
    this.#stage = stage;
    this.#marks = marks;
    this.#arena = arena;
    const trace = createTrace();
    this.#spots = arena.pickups.map((pickup) => {
      const middle = vec3.scaleAndAdd(this.#point, pickup.position, UP, HOVER);
      const model = moveTo(createModel(stage.node, stage.models[LOOKS[pickup.item].model]), middle);
      if (pickup.item === 'overdrive') model.play('idle');
      const [red, green, blue] = ITEM_TINTS[pickup.item];
      for (const mesh of model.meshes) mesh.setData(red / 2, green / 2, blue / 2);
      const isThere = arena.waitFor(pickup) === 0;
      stage.show(model, isThere);
      const lies = arena.world.fixedTracer.raycast(trace, middle, DOWN, HOVER + 0.05);
      const normal = lies ? vec3.clone(trace.normal) : undefined;
      return { pickup, model, normal, isThere, shownFor: RETURN_TIME };
    });
  }

  update(): void {
    const stage = this.#stage;
    for (let i = 0; i < this.#spots.length; i++) {
      const spot = this.#spots[i];
      const { pickup, normal } = spot;
      const wait = this.#arena.waitFor(pickup);
      if ((wait === 0) !== spot.isThere) this.#change(spot);
      spot.shownFor += stage.seconds;
      if (wait === Infinity || !stage.faces(pickup.position, 4, RANGE)) continue;
      const tint = ITEM_TINTS[pickup.item];
      if (spot.isThere) this.#hover(spot, i);
      if (!normal) continue;
      const size = LOOKS[pickup.item].isPrize ? 1.7 : 1.2;
      const share = spot.isThere ? 1 : saturate(1 - wait / pickup.wait);
      stage.painter
        .disc('dial', pickup.position, normal, size, tint, spot.isThere ? 1.1 : 0.6)
        .setData(share, spot.isThere ? 0.7 : 0);
    }
  }

  #change(spot: Spot): void {
    const { position, item } = spot.pickup;
    this.#stage.show(spot.model, (spot.isThere = !spot.isThere));
    spot.shownFor = 0;
    if (!spot.isThere) return;
    this.#marks.add('ring', position, 2.6, ITEM_TINTS[item]);
    this.#marks.add('column', position, 0.9, ITEM_TINTS[item]);
  }

  #hover({ pickup, model, shownFor }: Spot, index: number): void {
    const { time, painter, lamps } = this.#stage;
    const { scale, isPrize } = LOOKS[pickup.item];
    const tint = ITEM_TINTS[pickup.item];
    const height = HOVER + 0.07 * Math.sin(time * 2.2 + index);
    const middle = vec3.scaleAndAdd(this.#point, pickup.position, UP, height);
    const yaw = time * 1.6 + index;
    const size = scale * Math.max(0.01, pop(shownFor / RETURN_TIME));
    painter.flare(middle, 1.5 * size, tint, 0.4);
    if (isPrize) lamps.add(middle, tint, 1.1, 4);
    if (pickup.item === 'beam') {
      middle[0] += Math.sin(yaw) * WEAPON_MIDDLE.ahead * size;
      middle[1] -= WEAPON_MIDDLE.up * size;
      middle[2] += Math.cos(yaw) * WEAPON_MIDDLE.ahead * size;
    }
    moveTo(model, middle).setEuler(0, yaw, 0).setScale(size);
  }
}
