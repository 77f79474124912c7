import type { ModelData } from '@zfx/assets';
import { ZfxError } from '@zfx/core';
import type { Finish } from './kit/paints.js';
import { buildCell, buildEmber, buildLargeEmber, buildOverdrive, buildPlate } from './pickups.js';
import { buildBolt, buildBrazier, buildCrystal, buildIceBlock, buildSplinter } from './props.js';
import { buildStoker } from './stoker/stoker.js';
import { buildHeldWeapon, buildWeapon } from './weapons.js';

const BUILDERS = {
  stoker: buildStoker,
  thrower: () => buildWeapon('thrower'),
  beam: () => buildWeapon('beam'),
  'thrower-held': () => buildHeldWeapon('thrower'),
  'beam-held': () => buildHeldWeapon('beam'),
  bolt: buildBolt,
  'ice-block': buildIceBlock,
  splinter: buildSplinter,
  ember: buildEmber,
  'ember-large': buildLargeEmber,
  plate: buildPlate,
  cell: buildCell,
  overdrive: buildOverdrive,
  brazier: buildBrazier,
  crystal: buildCrystal,
};

export type ModelName = keyof typeof BUILDERS;
export const MODEL_NAMES = /* @__PURE__ */ Object.keys(BUILDERS) as readonly ModelName[];

/**
 * Builds a model afresh. It is the same each time.
 * @param options With `standIn`, a stoker has a further part of that finish, to cast stencil shadows.
 */
export function buildModel(
  name: ModelName,
  options: { readonly standIn?: boolean } = {},
): ModelData {
  if (Object.hasOwn(BUILDERS, name)) return BUILDERS[name](options.standIn ?? false);
  const message = `There is no model "${name}". There are: ${MODEL_NAMES.join(', ')}.`;
  throw new ZfxError('deathmatch/unknown-model', message);
}

/** Which of a drawn copy's `meshes`, and of its asset's `materials`, has a finish. -1 if none has. */
export function findFinish(model: ModelData, finish: Finish): number {
  return model.materials.findIndex(({ name }) => name === finish);
}
