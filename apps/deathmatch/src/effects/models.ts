import { buildModel, findFinish, MODEL_NAMES } from '@zfx/deathmatch-content/models';
import type { ModelName } from '@zfx/deathmatch-content/models';
import type { Renderer } from '@zfx/renderer';
import { prepareModel, type ModelAsset } from '@zfx/renderer/model';
import { glassy, rimmed } from './looks/rims.js';
import type { EffectModels } from './types.js';

const SURFACES = [
  ['enamel', rimmed],
  ['metal', rimmed],
  ['ice', glassy],
] as const;

/** Builds every model. They go with the renderer. */
export async function loadEffectModels(renderer: Renderer): Promise<EffectModels> {
  const models = {} as Record<ModelName, ModelAsset>;
  for (const name of MODEL_NAMES) {
    const data = buildModel(name, { standIn: true });
    const { materials } = (models[name] = await prepareModel(renderer, data));
    for (const [finish, surface] of SURFACES) materials[findFinish(data, finish)]?.set({ surface });
  }
  return models;
}
