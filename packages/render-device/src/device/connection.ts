import { messageOf, ZfxError } from '@zfx/core';
import type { Backend, Driver, DriverHost } from '../backend/driver.js';
import type { Registry } from './registry.js';

/** Milliseconds between tries to get the GPU back: soon at first, then without hammering it. */
const FIRST_RETRY_DELAY = 50;
const LONGEST_RETRY_DELAY = 1000;
/** With those delays, over ten seconds. A driver reset is over by then. */
const TRIES_BEFORE_ERROR = 16;

export interface ConnectionEvents {
  lost(reason: string): void;
  restored(): void;
  error(error: ZfxError): void;
}

/** Gives the registry a driver, and after each loss another, with every resource rebuilt. */
export async function connect(
  registry: Registry,
  backend: Backend,
  { canvas, powerPreference }: Partial<DriverHost> & Pick<DriverHost, 'canvas'>,
  events: ConnectionEvents,
): Promise<void> {
  function drop(): void {
    registry.driver?.dispose();
    registry.driver = undefined;
    for (const handle of registry.handles) handle.native = undefined;
  }

  async function attach(): Promise<void> {
    let lostFor: string | undefined;
    let driver: Driver | undefined = undefined;
    driver = await backend.start({
      canvas,
      powerPreference,
      onLost(reason) {
        lostFor = reason;
        if (!driver || driver !== registry.driver) return;
        drop();
        void recover();
        events.lost(reason);
      },
      onError: (message) => events.error(new ZfxError('device/gpu-error', message)),
    });
    registry.driver = driver;
    try {
      if (registry.disposed) return drop();
      if (lostFor !== undefined) throw new Error(lostFor);
      for (const handle of registry.handles) registry.build(handle);
    } catch (error) {
      drop();
      throw error;
    }
  }

  async function recover(): Promise<void> {
    let cutShort: (() => void)[] = [];
    for (let tries = 1; !registry.disposed && !registry.driver; tries++) {
      try {
        await attach();
        cutShort = [...registry.pending];
      } catch (cause) {
        if (tries === TRIES_BEFORE_ERROR) {
          const message = `The GPU has not come back (${messageOf(cause)}). Still trying.`;
          queueMicrotask(() => events.error(new ZfxError('device/lost', message, { cause })));
        }
        const delay = Math.min(FIRST_RETRY_DELAY << Math.min(tries - 1, 8), LONGEST_RETRY_DELAY);
        await new Promise((resolve) => setTimeout(resolve, delay));
      }
    }
    try {
      if (registry.driver) events.restored();
    } finally {
      // After the listeners, which write again what was not retained.
      for (const attempt of cutShort) attempt();
    }
  }

  await attach();
}
