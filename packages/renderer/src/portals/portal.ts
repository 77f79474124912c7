import { ZfxError } from '@zfx/core';
import type { Mat4, ReadonlyVec2 } from '@zfx/zfx3d';
import * as mat4 from '@zfx/zfx3d/mat4';
import { BLACK, channelsOf, WHITE, type Color } from '../color.js';
import type { Geometry } from '../geometry/geometry.js';
import { Mesh } from '../scene/mesh.js';
import type { NodeOptions, SceneNode } from '../scene/node.js';
import { BY_PORTAL, concealFor, getWorldBounds } from '../visibility/conceal.js';
import { outlineGeometry } from './outline.js';
import type { Picture } from './pictures.js';
import { PortalViews } from './portal-views.js';

export interface MirrorOptions extends Omit<NodeOptions, 'material'> {
  /** Width and height in metres, about its origin. Default 1 by 1. */
  readonly size?: ReadonlyVec2;
  /** In place of `size`: x and y of a convex outline, counter-clockwise as seen from +Z. */
  readonly corners?: readonly ReadonlyVec2[];
  /** Multiplies what is seen in it. */
  readonly tint?: Color;
  /** Shown where it has no view. Default black. */
  readonly color?: Color;
  /** It has no view when it is itself seen through this many mirrors or portals. Default 3. */
  readonly maxDepth?: number;
}

export interface PortalOptions extends MirrorOptions {
  /** It looks out of the +Z side of one of these: another portal, or any node. */
  readonly targets?: readonly SceneNode[];
  /** How `next` picks a target. `shuffle` never picks one twice running. Default `cycle`. */
  readonly sequence?: 'cycle' | 'shuffle';
  /** Seconds of `scene.update` after which it calls `next` itself. By default, it never does. */
  readonly period?: number;
  /** Equal seeds shuffle alike. */
  readonly seed?: number;
}

const entrance = /* @__PURE__ */ new Float64Array(16);
const exit = /* @__PURE__ */ new Float64Array(16);
const box = /* @__PURE__ */ new Float64Array(6);

/** A flat opening that faces +Z, and shows the scene from somewhere else. A mirror is one too. */
export class Portal extends Mesh {
  maxDepth: number;
  sequence: 'cycle' | 'shuffle';
  period: number;
  readonly #isMirror: boolean;
  readonly #tint: Color;
  readonly #outline: Geometry;
  readonly #surfaces = new Map<Picture, Mesh>();
  #shown: Mesh = this;
  #targets: readonly SceneNode[] = [];
  #current = 0;
  #waited = 0;
  #random: number;

  /** @internal */
  constructor(parent: SceneNode, options: PortalOptions, isMirror: boolean) {
    // Before the node joins its parent, so that bad options leave nothing behind.
    parent.checkUsableAsParent();
    checkTargets(parent, options.targets ?? []);
    const tint = channelsOf(options.tint ?? WHITE);
    const geometry = outlineGeometry(options);
    const views = parent.scene.extension(PortalViews);
    const { color = BLACK, castShadow = false } = options;
    super(parent, { ...options, geometry, color, castShadow, material: views.blank });
    this.maxDepth = options.maxDepth ?? 3;
    this.sequence = options.sequence ?? 'cycle';
    this.period = options.period ?? Infinity;
    this.#isMirror = isMirror;
    this.#tint = tint;
    this.#outline = geometry;
    this.#random = options.seed ?? 0;
    this.setTargets(options.targets ?? []);
    views.portals.push(this);
  }

  /** What it looks out of now. A mirror has none. */
  get target(): SceneNode | undefined {
    return this.#isMirror ? undefined : this.#targets[this.#current];
  }

  /** @internal */
  get exit(): SceneNode | undefined {
    const node = this.#isMirror ? this : this.target;
    return node?.disposed ? undefined : node;
  }

  /** Starts again at the first. With none, it shows its colour. */
  setTargets(targets: readonly SceneNode[]): this {
    checkTargets(this, targets);
    this.#targets = [...targets];
    this.#current = this.#waited = 0;
    return this;
  }

  /** Moves on to another target. */
  next(): this {
    const count = this.#targets.length;
    if (count < 2) return this;
    let skipped = 0;
    if (this.sequence === 'shuffle') {
      this.#random = (Math.imul(this.#random, 1664525) + 1013904223) | 0;
      skipped = Math.floor(((this.#random >>> 0) / 2 ** 32) * (count - 1));
    }
    this.#current = (this.#current + 1 + skipped) % count;
    return this;
  }

  /**
   * The matrix that takes what goes in to where it comes out, both in the world: use it to carry a
   * player through. @returns `out`, or nothing if it has no target or a scale of zero.
   */
  getTransform<Out extends Mat4>(out: Out): Out | undefined {
    if (!this.exit || !mat4.invert(entrance, this.getWorldMatrix(entrance))) return undefined;
    this.exit.getWorldMatrix(exit);
    // A mirror turns Z about. A portal turns X too, which makes it half a turn and no reflection.
    for (let i = 0; i < 3; i++) {
      exit[8 + i] = -exit[8 + i];
      if (!this.#isMirror) exit[i] = -exit[i];
    }
    mat4.multiply(out, exit, entrance);
    return out;
  }

  /** @internal The box around where it comes out. */
  boundExit(out: Float64Array, transform: Float64Array): void {
    getWorldBounds(box, this);
    for (let i = 0; i < 3; i++) {
      out[i] = out[i + 3] = transform[12 + i];
      for (let axis = 0; axis < 3; axis++) {
        const slope = transform[axis * 4 + i];
        out[i] += slope * box[slope > 0 ? axis : axis + 3];
        out[i + 3] += slope * box[slope > 0 ? axis + 3 : axis];
      }
    }
  }

  /** @internal */
  advance(seconds: number): void {
    if (!(this.period > 0 && this.period < Infinity)) return;
    this.#waited += seconds;
    if (this.#waited < this.period) return;
    this.#waited %= this.period;
    this.next();
  }

  /** @internal It has a mesh for each picture that it has shown, so a change only flips two bits. */
  show(picture: Picture | undefined, isClose: boolean): void {
    let mesh = picture ? this.#surfaces.get(picture) : this;
    if (!mesh || mesh.disposed) {
      const { geometry, name } = this;
      const { material } = picture!;
      mesh = new Mesh(this, { name, geometry, material, color: this.#tint, castShadow: false });
      this.#surfaces.set(picture!, mesh);
    }
    concealFor(BY_PORTAL, this.#shown, true);
    concealFor(BY_PORTAL, (this.#shown = mesh), false);
    if (picture) mesh.setData(isClose ? 1 : 0);
  }

  /** @internal */
  forget(picture: Picture): void {
    this.#surfaces.get(picture)?.dispose();
    this.#surfaces.delete(picture);
  }

  /** @internal */
  protected override release(): void {
    const { portals } = this.scene.extension(PortalViews);
    portals.splice(portals.indexOf(this), 1);
    super.release();
    this.#outline.dispose();
  }
}

function checkTargets({ scene }: SceneNode, targets: readonly SceneNode[]): void {
  const stranger = targets.findIndex((target) => target?.scene !== scene);
  if (stranger < 0) return;
  throw new ZfxError(
    'renderer/bad-portal',
    `Target ${stranger} of a portal is not a node of the same scene.`,
  );
}

/**
 * A flat mirror that faces its own +Z. Each view of it draws the scene again. Throws
 * `renderer/bad-portal` for a bad outline.
 */
export function createMirror(parent: SceneNode, options: MirrorOptions = {}): Portal {
  return new Portal(parent, options, true);
}

/**
 * A flat opening that faces its own +Z, and looks out of one of its `targets`. Each view of it
 * draws the scene again. Throws `renderer/bad-portal` for a bad outline or a target of another
 * scene.
 */
export function createPortal(parent: SceneNode, options: PortalOptions = {}): Portal {
  return new Portal(parent, options, false);
}
