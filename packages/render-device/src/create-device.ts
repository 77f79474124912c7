import { withValidation } from '#validation';
import { messageOf, ZfxError } from '@zfx/core';
import type { Backend } from './backend/driver.js';
import type { AdapterInfo, Device } from './contract.js';
import { startDevice, type StartOptions } from './device/device.js';

/** A back end that is downloaded only if those before it do not start. */
export interface LazyBackend {
  readonly name: string;
  /** Gives a module that exports the back end as `name`: `() => import('@zfx/render-webgl2')`. */
  load(): Promise<object>;
}

export interface DeviceOptions extends StartOptions {
  /** Tried in order. */
  readonly backends: readonly (Backend | LazyBackend)[];
  /** The name of one to try first. Any other value changes nothing. */
  readonly prefer?: string | null;
}

async function load(entry: Backend | LazyBackend): Promise<Backend> {
  if ('start' in entry) return entry;
  const backend = ((await entry.load()) as Record<string, Backend | undefined>)[entry.name];
  if (!backend) throw new Error('its module has no export of that name');
  return backend;
}

/**
 * Creates a device on the first back end that starts.
 * @throws `device/no-backend`, saying why each one failed.
 */
export async function createDevice(options: DeviceOptions): Promise<Device> {
  const { backends, prefer, log } = options;
  let failures = '';
  for (const entry of new Set([...backends.filter(({ name }) => name === prefer), ...backends])) {
    try {
      const device = await startDevice(await load(entry), options);
      log?.info(`Drawing with ${entry.name} on ${device.adapter.description}.`, 'device/started');
      return withValidation(device);
    } catch (error) {
      const failure = `${entry.name}: ${messageOf(error)}`;
      log?.warn(failure, 'device/backend-failed');
      failures += `\n${failure}`;
    }
  }
  throw new ZfxError(
    'device/no-backend',
    `No graphics back end could start.${failures || ' None was given.'}`,
  );
}

/** What these back ends could start on. One that cannot start adds nothing. */
export async function listAdapters(backends: DeviceOptions['backends']): Promise<AdapterInfo[]> {
  const lists = backends.map(async (entry) => {
    const adapters = new Map<string, AdapterInfo>();
    for (const preference of ['high-performance', 'low-power'] as const) {
      const adapter = await load(entry)
        .then((backend) => backend.probe(preference))
        .catch(() => undefined);
      if (adapter) adapters.set(adapter.description, adapter);
    }
    return [...adapters.values()];
  });
  return (await Promise.all(lists)).flat();
}
