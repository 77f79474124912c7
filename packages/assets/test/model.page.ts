import { createMemorySource } from '@zfx/assets';
import { writeCbf } from '@zfx/assets/cbf';
import { describeModel, readModel } from '@zfx/assets/model';
import { createSimdSurveyor } from '../src/container/checks.js';

export async function throughCbf(obj, mtl) {
  const files = createMemorySource({ 'a.obj': obj, 'a.mtl': mtl });
  const cbf = writeCbf(await readModel(await files.read('a.obj'), { file: 'a.obj', files }));
  const description = describeModel(await readModel(cbf));
  return { cbf: [...cbf], description, hasSimd: createSimdSurveyor() !== undefined };
}
