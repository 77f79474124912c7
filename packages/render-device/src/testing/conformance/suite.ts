import type { Backend } from '../../backend/driver.js';
import { createDevice } from '../../create-device.js';
import { withValidation } from '../../validation/index.js';
import { blendCases } from './blending.js';
import { dataCases } from './data.js';
import { depthCases } from './depth.js';
import { drawCases } from './draws.js';
import { lossCases } from './loss.js';
import { passCases } from './passes.js';
import { rawShaderCases } from './raw-shaders.js';
import { samplingCases } from './sampling.js';
import { shaderMathCases } from './shader-math.js';
import { shaderCases } from './shaders.js';
import { stencilCases } from './stencil.js';
import { targetCases } from './targets.js';

export interface ConformanceCase {
  readonly name: string;
  /** Rejects with what differs from the contract. Needs a page. Run one case at a time. */
  run(): Promise<void>;
}

/** Pixels a side of the main canvas at the start of each case. */
const CANVAS_SIZE = 8;

/** The cases that every back end must pass, for any test runner. Listing them needs no browser. */
export function conformanceSuite(backend: Backend): ConformanceCase[] {
  const topics = {
    data: dataCases,
    draws: drawCases,
    state: { ...depthCases, ...stencilCases, ...blendCases },
    passes: passCases,
    sampling: samplingCases,
    targets: targetCases,
    shaders: { ...shaderCases, ...shaderMathCases, ...rawShaderCases },
    loss: lossCases,
  };
  // Each case gets a new device on the same canvas, as a page may have only a few contexts.
  let canvas: HTMLCanvasElement | undefined;
  return Object.entries(topics).flatMap(([topic, cases]) =>
    Object.entries(cases).map(([name, check]) => ({
      name: `${topic}: ${name}`,
      async run() {
        canvas ??= document.createElement('canvas');
        canvas.width = canvas.height = CANVAS_SIZE;
        const device = withValidation(await createDevice({ canvas, backends: [backend] }));
        const errors: Error[] = [];
        device.on('error', (error) => errors.push(error));
        try {
          await check(device);
          await device.finish();
        } finally {
          device.dispose();
          // These come first, as they explain a wrong picture. A case labels what it breaks itself.
          const unexpected = errors.find(({ message }) => !message.includes('broken on purpose'));
          // eslint-disable-next-line no-unsafe-finally
          if (unexpected) throw unexpected;
        }
      },
    })),
  );
}
