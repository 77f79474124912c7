import {
  createDevice,
  requestedBackend,
  type Device,
  type DeviceOptions,
} from '@zfx/render-device';

/** Best first. Only one that is tried is downloaded. */
export const BACKENDS = [
  { name: 'webgpu', title: 'WebGPU', load: () => import('@zfx/render-webgpu') },
  { name: 'webgl2', title: 'WebGL2', load: () => import('@zfx/render-webgl2') },
] as const;

export type BackendName = (typeof BACKENDS)[number]['name'];

export const BACKEND_NAMES = BACKENDS.map(({ name }) => name);

export const NO_BACKEND_ADVICE =
  'This page needs WebGPU or WebGL2. Switch on hardware acceleration in the browser’s settings, ' +
  'or try a recent Chrome, Edge, Firefox or Safari.';

/** More pixels than this cost far more than they show. */
const MAX_PIXEL_RATIO = 2;

export function backendTitle(name: string): string {
  return BACKENDS.find((backend) => backend.name === name)?.title ?? name;
}

/** Points a link to another page at the back end that this page's address asks for. */
export function passBackendOn(link: HTMLAnchorElement): void {
  const url = new URL(link.href);
  const name = requestedBackend(BACKEND_NAMES);
  if (name) url.searchParams.set('backend', name);
  link.href = url.href;
}

/**
 * Starts the back end `only`; or else the requested one, falling back on the other.
 * A canvas keeps the first kind of context that it is given, so a switch needs a new canvas.
 * @throws `device/no-backend`, saying why each one failed.
 */
export function startDevice(
  canvas: HTMLCanvasElement,
  only?: BackendName,
  options?: Partial<DeviceOptions>,
): Promise<Device> {
  return createDevice({
    canvas,
    backends: BACKENDS.filter(({ name }) => only === undefined || name === only),
    prefer: requestedBackend(),
    maxPixelRatio: MAX_PIXEL_RATIO,
    ...options,
  });
}
