import { attribute, cross, length, max, select, vec2, vec3 } from '@zfx/render-device/shader';
import { Geometry } from '../geometry/geometry.js';
import { getOrCreate, identityOf } from '../identity.js';
import { Material } from '../materials/material.js';
import type { Steps } from '../materials/steps.js';
import type { Texture } from '../materials/texture.js';
import type { Extension } from '../scene/extension.js';
import { LOCAL_BOX, LOCAL_SCALE, LOCAL_SIZE } from '../scene/layout.js';
import { Mesh } from '../scene/mesh.js';
import type { SceneNode } from '../scene/node.js';
import { gridOf, type Frames } from './frames.js';
import type { DrawnOptions } from './quad-mesh.js';
import { alongScreen, sampleFrame, turned } from './quad-shader.js';
import { orderOf } from './stroke.js';

export interface SpriteOptions extends DrawnOptions {
  /** Without one, the sprite is a rectangle of its `color`. */
  readonly map?: Texture;
  /** How `map` is cut up. Frames count along its rows, from 0. Default 1. */
  readonly frames?: Frames;
  readonly frame?: number;
  /** Frames a second of `scene.time`, round and round. Default 0. */
  readonly frameRate?: number;
  /** Width and height, or only the height of a sprite with its frame's shape. Default 1. */
  readonly size?: number | readonly [number, number];
  /** The point of the frame that lies on the node, as shares from its top left. Default the middle. */
  readonly anchor?: readonly [number, number];
  /** Radians counter-clockwise, on the screen. */
  readonly angle?: number;
  /** Turns about the world's Y alone, as a tree should. */
  readonly upright?: boolean;
  /** `cutout` needs no sorting, writes depth and casts a shadow. Default `alpha`. */
  readonly blend?: 'alpha' | 'additive' | 'cutout';
  /** `false` shows it through everything, and draws it last unless `order` is given. */
  readonly depthTest?: boolean;
  /** Default `true`. */
  readonly fog?: boolean;
}

type SpriteUniforms = {
  grid: readonly [number, number];
  anchor: readonly [number, number];
  frameRate: number;
  upright: number;
};

// A sprite's data holds its width, height, frame and angle.
const SPRITE_STEPS: Steps<SpriteUniforms> = {
  world(_, { object, view, uniforms }) {
    const size = object.data.xy.mul(object.scale.xy);
    const step = turned(attribute('uv', 'vec2').sub(uniforms.anchor).mul(size), object.data.w);
    const level = cross(view.forward, vec3(0, 1, 0));
    // From straight above, any level direction will do.
    const right = select(
      length(level).greaterThan(1e-3),
      level.div(max(length(level), 1e-3)),
      alongScreen(view, vec2(1, 0)),
    );
    const standing = right.mul(step.x).sub(vec3(0, step.y, 0));
    const offset = select(uniforms.upright.greaterThan(0), standing, alongScreen(view, step));
    return { position: object.origin.add(offset) };
  },
  surface({ color, alpha }, { textures, uniforms, object, scene, uv }) {
    if (!textures.sheet) return {};
    const frame = object.data.z.add(scene.time.mul(uniforms.frameRate));
    const texel = sampleFrame(textures.sheet, uniforms.grid, frame, uv);
    return { color: color.mul(texel.xyz), alpha: alpha.mul(texel.w) };
  },
};

const MIDDLE = [0.5, 0.5] as const;
/** Sprites are made and dropped by the thousand, so their materials are not built anew each time. */
const REMEMBERED_MATERIALS = 64;

/** What a scene's sprites share. */
class SpriteKit implements Extension {
  readonly quad = new Geometry({
    label: 'sprite',
    positions: [-0.5, 0.5, 0, 0.5, 0.5, 0, -0.5, -0.5, 0, 0.5, -0.5, 0],
    uvs: [0, 0, 1, 0, 0, 1, 1, 1],
    indices: [0, 2, 1, 1, 2, 3],
  });
  readonly #materials = new Map<string, Material>();

  materialFor(options: SpriteOptions): Material {
    const {
      map,
      anchor = MIDDLE,
      frameRate = 0,
      upright,
      blend = 'alpha',
      depthTest,
      fog,
    } = options;
    const grid = gridOf(options.frames);
    const key = [identityOf(map), grid, anchor, frameRate, upright, blend, depthTest, fog].join();
    if (this.#materials.size > REMEMBERED_MATERIALS) this.#materials.clear();
    return getOrCreate(
      this.#materials,
      key,
      () =>
        new Material({
          label: 'sprite',
          ...(SPRITE_STEPS as Steps),
          uniforms: { grid, anchor, frameRate, upright: upright ? 1 : 0 },
          textures: map && { sheet: map },
          side: 'both',
          blend: blend === 'cutout' ? undefined : blend,
          alphaTest: blend === 'cutout' ? 0.5 : 1 / 255,
          depthTest: depthTest === false ? 'always' : undefined,
          fog,
        }),
    );
  }

  dispose(): void {
    this.quad.dispose();
  }
}

/** An image that faces each camera. Sprites of one look are drawn together. */
export class Sprite extends Mesh {
  #width = 1;
  #height = 1;
  #turn: number;
  /** The frame that it would have shown at time 0. */
  #firstFrame = 0;
  readonly #frameRate: number;
  readonly #anchor: readonly [number, number];

  /** @internal */
  constructor(parent: SceneNode, options: SpriteOptions) {
    const kit = parent.scene.extension(SpriteKit);
    const material = kit.materialFor(options);
    super(parent, {
      ...options,
      map: undefined,
      geometry: kit.quad,
      material,
      order: orderOf(options),
    });
    const { size = 1, map } = options;
    const [columns, rows] = gridOf(options.frames);
    const shape = map?.image ? (map.image.width * rows) / (map.image.height * columns) : 1;
    this.#turn = options.angle ?? 0;
    this.#frameRate = options.frameRate ?? 0;
    this.#anchor = options.anchor ?? MIDDLE;
    this.setFrame(options.frame ?? 0);
    if (typeof size === 'number') this.setSize(size * (shape || 1), size);
    else this.setSize(size[0], size[1]);
  }

  /** Past the last frame, the count goes round. With a `frameRate`, it plays on from here. */
  setFrame(frame: number): this {
    // A little over, so that a whole frame stays itself when the shader adds the time back.
    this.#firstFrame = frame - (this.scene.time - 1e-3) * this.#frameRate;
    return this.#send();
  }

  /** A negative width or height flips the image. */
  setSize(width: number, height: number = width): this {
    this.#width = width;
    this.#height = height;
    if (this.usable()) this.geometryChanged();
    return this.#send();
  }

  /** Radians counter-clockwise, on the screen. */
  setAngle(angle: number): this {
    this.#turn = angle;
    return this.#send();
  }

  override setScale(x: number, y: number = x, z: number = x): this {
    super.setScale(x, y, z);
    if (!this.disposed) this.geometryChanged();
    return this;
  }

  /** @internal Gives it a box that holds it however it is turned. */
  override geometryChanged(): void {
    // The base classes call this while they construct.
    if (!(#anchor in this)) return;
    const anchor = this.#anchor;
    const locals = this.store.locals.array;
    const at = this.slot * LOCAL_SIZE;
    const x = this.#width * locals[at + LOCAL_SCALE] * (Math.abs(anchor[0] - 0.5) + 0.5);
    const y = this.#height * locals[at + LOCAL_SCALE + 1] * (Math.abs(anchor[1] - 0.5) + 0.5);
    const radius = Math.sqrt(x * x + y * y);
    for (let axis = 0; axis < 3; axis++) {
      locals[at + LOCAL_BOX + axis] = 0;
      locals[at + LOCAL_BOX + axis + 3] = radius / (Math.abs(locals[at + LOCAL_SCALE + axis]) || 1);
    }
    this.touch();
  }

  #send(): this {
    return this.setData(this.#width, this.#height, this.#firstFrame, this.#turn);
  }
}

/**
 * An image that faces each camera, a metre high by default. Sprites of one image share a draw,
 * whatever their frame, size and colour. Throws `renderer/bad-frames`.
 */
export function createSprite(parent: SceneNode, options: SpriteOptions = {}): Sprite {
  return new Sprite(parent, options);
}
