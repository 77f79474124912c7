import { setConcealed, createMesh, createUnlitMaterial, planeGeometry } from '@zfx/renderer';
import type { Mesh, SceneNode } from '@zfx/renderer';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { ORDER } from './layers.js';
import { FLAKE, FLAKE_LIFE } from './looks/discs.js';
import { moveTo, standOn } from './maths.js';
import { LIFT } from './painter.js';
import { RIME } from './palette.js';

/** Past this, the oldest gives way. */
const MAX_FLAKES = 96;

/** Frost on walls and floors. Each is placed once, and its shader grows and melts it. */
export class Flakes {
  readonly #meshes: Mesh[];
  readonly #bornAt = new Float64Array(MAX_FLAKES);
  readonly #point = vec3.create();
  /** Counts of those that were made, and of those that have melted. */
  #made = 0;
  #melted = 0;

  constructor(parent: SceneNode) {
    const material = createUnlitMaterial({ label: 'flake', blend: 'additive', ...FLAKE });
    const options = { name: 'flake', geometry: planeGeometry(), color: RIME, order: ORDER.disc };
    this.#meshes = Array.from(this.#bornAt, () => createMesh(parent, { ...options, material }));
    for (const mesh of this.#meshes) setConcealed(mesh, true);
  }

  add(at: ReadonlyVec3, normal: ReadonlyVec3, size: number): void {
    const slot = this.#made++ % MAX_FLAKES;
    const mesh = moveTo(this.#meshes[slot], vec3.scaleAndAdd(this.#point, at, normal, LIFT));
    this.#melted = Math.max(this.#melted, this.#made - MAX_FLAKES);
    standOn(mesh.setScale(size).setData(slot, (this.#bornAt[slot] = mesh.scene.time)), normal);
    setConcealed(mesh, false);
  }

  update(): void {
    for (; this.#melted < this.#made; this.#melted++) {
      const slot = this.#melted % MAX_FLAKES;
      if (this.#meshes[slot].scene.time - this.#bornAt[slot] < FLAKE_LIFE) return;
      setConcealed(this.#meshes[slot], true);
    }
  }
}
