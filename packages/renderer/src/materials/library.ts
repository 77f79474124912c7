import { ZfxError } from '@zfx/core';
import { describeMaterial, type Detail } from './describe.js';
import type { Material } from './material.js';

/** Materials by number or label, for files and messages that can only name one. */
export class MaterialLibrary {
  readonly #materials: Material[] = [];
  readonly #ids = new Map<Material, number>();

  /** Ids run from 0 to one less than this. */
  get size(): number {
    return this.#materials.length;
  }

  /** @returns Its id, which is the same if it is added again. */
  add(material: Material): number {
    if (!this.#ids.has(material)) this.#ids.set(material, this.#materials.push(material) - 1);
    return this.#ids.get(material)!;
  }

  /** The material with this id, or the first with this label, if there is one. */
  find(idOrLabel: number | string): Material | undefined {
    return typeof idOrLabel === 'number'
      ? this.#materials[idOrLabel]
      : this.#materials.find(({ label }) => label === idOrLabel);
  }

  /** As `find`. @throws `renderer/unknown-material` if there is none, or it is disposed. */
  get(idOrLabel: number | string): Material {
    const material = this.find(idOrLabel);
    if (material && !material.disposed) return material;
    const name = typeof idOrLabel === 'number' ? `id ${idOrLabel}` : `label "${idOrLabel}"`;
    throw new ZfxError(
      'renderer/unknown-material',
      material
        ? `The material with the ${name} is disposed.`
        : `None of the library's ${this.size} materials has the ${name}.`,
    );
  }

  /** Every material as text, after its id. */
  describe(detail: Detail = 'brief'): string {
    return this.#materials
      .map((material, id) => `${id} ${describeMaterial(material, detail)}`)
      .join('\n');
  }

  /** Disposes its materials. Their ids are never given out again. */
  dispose(): void {
    for (const material of this.#materials) material.dispose();
  }
}

/** Names materials by number or label, for files and messages that cannot hold one. */
export function createMaterialLibrary(materials: Iterable<Material> = []): MaterialLibrary {
  const library = new MaterialLibrary();
  for (const material of materials) library.add(material);
  return library;
}
