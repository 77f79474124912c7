import type { ReadonlyVec3 } from '@zfx/zfx3d';
import * as mat4 from '@zfx/zfx3d/mat4';
import * as quat from '@zfx/zfx3d/quat';
import * as vec3 from '@zfx/zfx3d/vec3';
import type { Extension } from '../scene/extension.js';
import { SceneNode, type NodeOptions } from '../scene/node.js';
import type { Camera } from '../views/camera.js';
import type { Viewpoint } from '../views/viewpoint.js';

export interface BillboardOptions extends Omit<NodeOptions, 'rotation' | 'lookAt'> {
  /** `screen` lies flat on the screen. `camera` points at where the camera is. Default `screen`. */
  readonly facing?: 'screen' | 'camera';
  /** Turns about this direction alone, which is in its parent's space and becomes its own Y. */
  readonly axis?: ReadonlyVec3;
}

const toParent = /* @__PURE__ */ new Float64Array(16);
const forward = /* @__PURE__ */ new Float64Array(3);
const up = /* @__PURE__ */ new Float64Array(3);
const place = /* @__PURE__ */ new Float64Array(3);
const rotation = /* @__PURE__ */ new Float64Array(4);

class Billboards implements Extension {
  /** What looks at where nodes are comes later. */
  readonly order = -1;
  readonly all = new Set<Billboard>();
  #views = 0;

  beforeView({ viewpoint }: Camera): void {
    this.#views++;
    for (const billboard of this.all) billboard.face(viewpoint, this.#views);
  }
}

/** A node that turns its +Z, and all below it, to each camera as that camera draws. */
export class Billboard extends SceneNode {
  readonly #facesCamera: boolean;
  readonly #axis: ReadonlyVec3 | undefined;
  #facedView = 0;

  /** @internal */
  constructor(parent: SceneNode, options: BillboardOptions) {
    super(parent, options);
    this.#facesCamera = options.facing === 'camera';
    this.#axis = options.axis && vec3.normalize(vec3.create(), options.axis);
    this.scene.extension(Billboards).all.add(this);
  }

  /** @internal `view` counts the cameras drawn, so that it turns once for each. */
  face(viewpoint: Viewpoint, view: number): void {
    if (this.#facedView === view) return;
    this.#facedView = view;
    const axis = this.#axis;
    const parent = this.parent!;
    for (let above: SceneNode | undefined = parent; above; above = above.parent) {
      if (above instanceof Billboard) above.face(viewpoint, view);
    }
    if (!mat4.invert(toParent, parent.getWorldMatrix(toParent))) return;
    if (this.#facesCamera && viewpoint.projection[15] === 0) {
      vec3.transformMat4(forward, viewpoint.position, toParent);
      vec3.subtract(forward, this.getPosition(place), forward);
    } else vec3.transformDirection(forward, viewpoint.forward, toParent);
    vec3.set(up, viewpoint.view[1], viewpoint.view[5], viewpoint.view[9]);
    vec3.transformDirection(up, up, toParent);
    if (axis) {
      const along = vec3.dot(vec3.normalize(forward, forward), axis);
      vec3.scaleAndAdd(forward, forward, axis, -along);
      // Seen along its axis, it turns by the camera's own up.
      if (vec3.length(forward) < 1e-4) vec3.scale(forward, up, -along);
    }
    this.setRotation(quat.lookRotation(rotation, forward, axis ?? up));
  }

  /** @internal */
  protected override release(): void {
    this.scene.extension(Billboards).all.delete(this);
  }
}

/** A node that turns its +Z, and all below it, to each camera as that camera draws. */
export function createBillboard(parent: SceneNode, options: BillboardOptions = {}): Billboard {
  return new Billboard(parent, options);
}
