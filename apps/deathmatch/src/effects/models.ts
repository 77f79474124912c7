import { buildModel, MODEL_NAMES, type ModelName } from '@zfx/deathmatch-content/models';
import type { Renderer } from '@zfx/renderer';
import { prepareModel, type ModelAsset } from '@zfx/renderer/model';
import type { EffectModels } from './types.js';

/** Builds every model. They go with the renderer. */
export async function loadEffectModels(renderer: Renderer): Promise<EffectModels> {
  const models = {} as Record<ModelName, ModelAsset>;
  for (const name of MODEL_NAMES) models[name] = await prepareModel(renderer, buildModel(name));
  return models;
}
