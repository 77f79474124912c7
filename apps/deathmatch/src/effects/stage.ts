import { createRandom } from '@zfx/core';
import type { CompiledLevelView } from '@zfx/level-view';
import { createNode, type SceneNode } from '@zfx/renderer';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { Flakes } from './flakes.js';
import { Lamps } from './lamps.js';
import { Painter } from './painter.js';
import { Sprays } from './sprays.js';
import type { EffectModels, EffectsOptions } from './types.js';

/** What all the effects of a level share. */
export class Stage {
  readonly node: SceneNode;
  readonly models: EffectModels;
  readonly painter: Painter;
  readonly flakes: Flakes;
  readonly lamps: Lamps;
  readonly sprays: Sprays;
  readonly random: () => number = createRandom(1);
  /** The camera's place, and the way that it looks. */
  readonly eye: Vec3 = vec3.create();
  readonly ahead: Vec3 = vec3.fromValues(0, 0, -1);
  /** Seconds in all, and in this frame. */
  time = 0;
  seconds = 0;
  readonly #levelView: CompiledLevelView | undefined;

  constructor({ scene, models, levelView }: EffectsOptions) {
    this.node = createNode(scene, { name: 'effects' });
    this.models = models;
    this.painter = new Painter(this.node);
    this.flakes = new Flakes(this.node);
    this.lamps = new Lamps(this.node, this.eye);
    this.sprays = new Sprays(this.node, this.random);
    this.#levelView = levelView;
  }

  /** Shows a node in the level's light, or hides it so that it costs nothing. It is for changes only. */
  show(node: SceneNode, visible: boolean): void {
    node.setStyle({ visible });
    if (visible) this.#levelView?.track(node);
    else this.#levelView?.untrack(node);
  }

  /** Whether a ball is within `range` metres, and not wholly behind the camera. */
  faces(at: ReadonlyVec3, radius: number, range: number): boolean {
    const { eye, ahead } = this;
    const depth = vec3.dot(at, ahead) - vec3.dot(eye, ahead);
    return depth > -radius && vec3.squaredDistance(at, eye) < range * range;
  }
}
