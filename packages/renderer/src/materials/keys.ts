import { identityOf } from '../identity.js';
import type { MaterialState } from './material.js';
import { alphaTestOf, blendOf, customFields, textureSlots, uniformData } from './slots.js';

/** Equal for materials that can share pipelines, as they differ only in values and images. */
export function shapeKey(state: MaterialState, slots = textureSlots(state)): string {
  const { shading, shader, readSurface, vertex, world, clip, uv, surface, output } = state;
  return JSON.stringify([
    [shading, shader, readSurface, vertex, world, clip, uv, surface, output].map(identityOf),
    slots.map((slot) => slot.name),
    state.layers?.map((layer) => [layer.mode, layer.uv2]),
    customFields(state),
    blendOf(state),
    alphaTestOf(state) > 0,
    state.side,
    state.depthTest,
    state.depthWrite,
    state.depthBias,
    state.colorWrite,
    state.stencil,
    state.fog,
    state.toneMapped,
    state.flatShading,
    state.receiveShadow,
  ]);
}

/** Equal for materials that draw alike. */
export function contentKey(state: MaterialState): string {
  const slots = textureSlots(state);
  const textures = slots.map(({ texture, srgb }) => identityOf(texture) * (srgb ? 1 : -1));
  // As bits, since printing floats in decimal would be most of the cost of a material.
  const bits = new Uint16Array(uniformData(state).buffer) as unknown as number[];
  return `${shapeKey(state, slots)}${textures.join()}/${String.fromCharCode.apply(null, bits)}`;
}
