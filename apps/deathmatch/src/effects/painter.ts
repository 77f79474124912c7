import { createUnlitMaterial, cylinderGeometry, planeGeometry } from '@zfx/renderer';
import type { Geometry, Mesh, SceneNode, Steps } from '@zfx/renderer';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { ORDER } from './layers.js';
import { DIAL, RING, SHADE } from './looks/discs.js';
import { BEAM, COLUMN, FLAME, FLARE, TRAIL } from './looks/glows.js';
import { moveTo, standOn } from './maths.js';
import type { Tint } from './palette.js';
import { Stamps } from './stamps.js';

/** Metres off a surface at which a disc lies, so that the two do not fight for depth. */
export const LIFT = 0.025;

/**
 * Draws glows for one frame. Each call gives its mesh back, for the data that its look reads.
 * `strength` multiplies the tint.
 */
export class Painter {
  readonly #all: Stamps[] = [];
  readonly #flares: Stamps;
  readonly #flames: Stamps;
  readonly #columns: Stamps;
  readonly #ribbons: Record<'trail' | 'beam', Stamps>;
  readonly #discs: Record<'ring' | 'dial' | 'shade', Stamps>;
  readonly #color = new Float32Array(3);
  readonly #point = vec3.create();

  constructor(parent: SceneNode) {
    const quad = planeGeometry();
    const add = (
      label: string,
      steps: Steps,
      order: number,
      cullMargin = 0,
      geometry: Geometry = quad,
    ): Stamps => {
      // A flame covers what is behind it, or before a pale wall it would be white.
      const blend = steps === SHADE || steps === FLAME ? 'alpha' : 'additive';
      const material = createUnlitMaterial({ label, blend, side: 'both', ...steps });
      const stamps = new Stamps(parent, { name: label, geometry, material, order, cullMargin });
      this.#all.push(stamps);
      return stamps;
    };
    this.#flares = add('flare', FLARE, ORDER.flare, 0.5);
    this.#flames = add('flame', FLAME, 0, 1);
    this.#columns = add(
      'column',
      COLUMN,
      ORDER.column,
      0,
      cylinderGeometry(0.5, 1, { caps: false }),
    );
    this.#ribbons = {
      trail: add('trail', TRAIL, ORDER.ribbon, Infinity),
      beam: add('beam', BEAM, ORDER.ribbon, Infinity),
    };
    this.#discs = {
      ring: add('ring', RING, ORDER.ribbon),
      dial: add('dial', DIAL, ORDER.disc + 1),
      shade: add('shade', SHADE, ORDER.shade),
    };
  }

  flare(at: ReadonlyVec3, size: number, tint: Tint, strength: number, star = 0, angle = 0): void {
    this.#stamp(this.#flares, at, tint, strength).setScale(size).setData(star, angle);
  }

  flame(at: ReadonlyVec3, height: number, tint: Tint, strength: number): Mesh {
    return this.#stamp(this.#flames, at, tint, strength).setScale(height);
  }

  column(foot: ReadonlyVec3, width: number, height: number, tint: Tint, strength: number): Mesh {
    vec3.copy(this.#point, foot)[1] += height / 2;
    return this.#stamp(this.#columns, this.#point, tint, strength).setScale(width, height, width);
  }

  ribbon(
    kind: 'trail' | 'beam',
    from: ReadonlyVec3,
    to: ReadonlyVec3,
    width: number,
    tint: Tint,
    strength: number,
  ): Mesh {
    const mesh = this.#stamp(this.#ribbons[kind], from, tint, strength);
    return mesh.setData(to[0] - from[0], to[1] - from[1], to[2] - from[2], width);
  }

  disc(
    kind: 'ring' | 'dial' | 'shade',
    at: ReadonlyVec3,
    normal: ReadonlyVec3,
    size: number,
    tint: Tint,
    strength: number,
  ): Mesh {
    const lifted = vec3.scaleAndAdd(this.#point, at, normal, LIFT);
    const mesh = this.#stamp(this.#discs[kind], lifted, tint, strength).setScale(size);
    standOn(mesh, normal);
    return mesh;
  }

  finish(): void {
    for (let i = 0; i < this.#all.length; i++) this.#all[i].finish();
  }

  #stamp(stamps: Stamps, at: ReadonlyVec3, tint: Tint, strength: number): Mesh {
    const color = this.#color;
    for (let i = 0; i < 3; i++) color[i] = tint[i] * strength;
    return moveTo(stamps.next(), at).setColor(color);
  }
}
