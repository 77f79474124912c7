import { srgbToLinear as decodeSrgb } from '@zfx/core';
import type { ModelMaterial, ModelNode } from './model-data.js';

/** A plain white material, but for `fields`. */
export function createMaterial(fields: Partial<ModelMaterial> = {}): ModelMaterial {
  return {
    name: '',
    shading: 'phong',
    color: [1, 1, 1, 1],
    emissive: [0, 0, 0],
    specular: [0, 0, 0],
    shininess: 30,
    metalness: 0,
    roughness: 1,
    alphaMode: (fields.color?.[3] ?? 1) < 1 || fields.maps?.opacity ? 'blend' : 'opaque',
    alphaCutoff: 0.5,
    doubleSided: false,
    maps: {},
    ...fields,
  };
}

/** A root at the origin, but for `fields`. */
export function createNode(fields: Partial<ModelNode> = {}): ModelNode {
  return {
    name: '',
    parent: -1,
    translation: [0, 0, 0],
    rotation: [0, 0, 0, 1],
    scale: [1, 1, 1],
    ...fields,
  };
}

/** Formats older than glTF store colours as they look on a screen. */
export function srgbToLinear(value: number): number {
  return decodeSrgb(Math.max(0, value));
}

export function linearColor(r: number, g: number, b: number): [number, number, number] {
  return [srgbToLinear(r), srgbToLinear(g), srgbToLinear(b)];
}
