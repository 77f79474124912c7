import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { findChromium, launchBrowser } from '../../../tools/test-browser/src/chromium.js';

// Chromium cannot be told to keep WebRTC off the machine's other networks. So where Linux allows
// it, the browser and the server run in a network namespace that has nothing but loopback.
const SET_UP = 'ip link set lo up';
export const canIsolate =
  spawnSync('unshare', ['-rn', 'sh', '-c', `${SET_UP} && command -v nsenter`]).status === 0;

/** `prefix` goes before a command that is to share the browser's network. */
export async function launchOnLoopback(folder) {
  if (!canIsolate) {
    const browser = await launchBrowser();
    return { browser, prefix: [], close: () => browser.close() };
  }
  const holder = spawn('unshare', ['-rn', 'sh', '-c', `${SET_UP} && echo && exec cat`]);
  await once(holder.stdout, 'data');
  const prefix = ['nsenter', '-t', `${holder.pid}`, '-U', '-n', '--preserve-credentials'];
  const script = join(folder, 'chromium');
  const command = `exec ${prefix.join(' ')} '${findChromium()}' "$@"`;
  writeFileSync(script, `#!/bin/sh\n${command}\n`, { mode: 0o755 });
  vi.stubEnv('CHROMIUM_PATH', script);
  const launching = launchBrowser(['--allow-loopback-in-peer-connection']);
  vi.unstubAllEnvs();
  const browser = await launching;
  return { browser, prefix, close: () => browser.close().finally(() => holder.stdin.end()) };
}
