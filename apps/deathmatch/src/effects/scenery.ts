import type { Arena } from '@zfx/deathmatch-rules';
import { entityNumbers } from '@zfx/level';
import { createModel } from '@zfx/renderer/model';
import type { WorldEntity } from '@zfx/world';
import { vec3, type Vec3 } from '@zfx/zfx3d';
import { CASTERS, SEEN } from './layers.js';
import { UP } from './maths.js';
import { FIRE, FROST, WHITE } from './palette.js';
import type { Stage } from './stage.js';
import { partOf } from './stoker.js';

/** Metres beyond which glows, and particles, are left out. */
const GLOW_RANGE = 90;
const SPRAY_RANGE = 30;
/** Metres from a brazier's feet up to its coals. */
const COALS = 1;

/** Braziers, crystals, and the motes over pads and in teleporters. */
export class Scenery {
  readonly #stage: Stage;
  readonly #fires: Vec3[] = [];
  readonly #crystals: Vec3[] = [];
  readonly #springs: Vec3[] = [];
  readonly #point = vec3.create();

  constructor(stage: Stage, { world }: Arena) {
    this.#stage = stage;
    for (const entity of world.entities) {
      const { classname, origin, route, excluded } = entity;
      if (excluded) continue;
      if (classname === 'misc_brazier') {
        this.#place(entity, 'brazier');
        this.#fires.push(vec3.scaleAndAdd(vec3.create(), origin, UP, COALS));
      } else if (classname === 'misc_crystal') {
        this.#place(entity, 'crystal');
        this.#crystals.push(vec3.scaleAndAdd(vec3.create(), origin, UP, 0.6));
      } else if (route?.field && (route.role === 'pad' || route.role === 'teleporter')) {
        const { min, max } = route.field;
        this.#springs.push(vec3.fromValues((min[0] + max[0]) / 2, min[1], (min[2] + max[2]) / 2));
      }
    }
  }

  update(): void {
    const stage = this.#stage;
    const { painter, sprays, seconds, time } = stage;
    for (let i = 0; i < this.#fires.length; i++) {
      const coals = this.#fires[i];
      if (!stage.faces(coals, 2, GLOW_RANGE)) continue;
      painter.flame(coals, 1.3, WHITE, 1.25).setData(i * 1.7);
      const middle = vec3.scaleAndAdd(this.#point, coals, UP, 0.35);
      painter.flare(middle, 2.8, FIRE, 0.42 + 0.05 * Math.sin(time * 11 + i));
      if (stage.faces(coals, 2, SPRAY_RANGE)) sprays.burst('cinders', middle, 9 * seconds);
    }
    for (let i = 0; i < this.#crystals.length; i++) {
      const middle = this.#crystals[i];
      if (!stage.faces(middle, 2, GLOW_RANGE)) continue;
      painter.flare(middle, 3, FROST, 0.3 + 0.06 * Math.sin(time * 1.3 + i));
    }
    for (let i = 0; i < this.#springs.length; i++) {
      const foot = this.#springs[i];
      if (stage.faces(foot, 2, SPRAY_RANGE)) sprays.burst('iceMotes', foot, 16 * seconds);
    }
  }

  #place(entity: WorldEntity, name: 'brazier' | 'crystal'): void {
    const stage = this.#stage;
    const model = createModel(stage.node, stage.models[name], { position: entity.origin });
    partOf(model, name === 'brazier' ? 'metal' : 'crystal').setStyle({ layers: SEEN | CASTERS });
    const degrees = entityNumbers(entity, 'angle').at(0);
    // With no angle each is turned its own way, so that a row of them does not look stamped.
    const yaw = degrees === undefined ? entity.index : ((degrees - 90) * Math.PI) / 180;
    stage.show(model.setEuler(0, yaw, 0), true);
  }
}
