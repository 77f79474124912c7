import { conformanceSuite } from '@zfx/render-device/testing';
import { webgl2 } from '../../src/index.js';

export { findDriverFaults } from './driver-faults.js';

const cases = conformanceSuite(webgl2);

export const run = (name) => cases.find((each) => each.name === name).run();

/** @returns Those that the browser did have. */
export function hideExtensions(names) {
  const supported = new OffscreenCanvas(1, 1).getContext('webgl2').getSupportedExtensions();
  const { getExtension } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    return names.includes(name) ? null : getExtension.call(this, name);
  };
  return names.filter((name) => supported.includes(name));
}
