import { existsSync } from 'node:fs';
import { chromium, type Browser } from 'playwright-core';
import { findProgram } from './programs.js';

/** Not the lighter headless shell: it has no working pointer lock. */
const PROGRAM_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

const UNWANTED_FEATURES = [
  // Even headless, each window would load these pages, at a second of CPU time.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'WebUIReloadButton',
  'InitialWebUI',
  'SpareRendererForSitePerProcess',
  // This list takes the place of Playwright's, so it repeats what that needs.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'SuppressFullscreenFromUnfocusedView',
  'ThirdPartyStoragePartitioning',
];

const QUIET_FLAGS = [
  `--disable-features=${UNWANTED_FEATURES.join()}`,
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];
const SOFTWARE_FLAGS = [
  // The CPU paints text and boxes far sooner by itself than by playing a GPU.
  '--disable-gpu-rasterization',
  '--disable-accelerated-2d-canvas',
  // With any of these missing, drawing to a WebGPU canvas loses the device.
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
];
const GPU_FLAGS = ['--enable-features=Vulkan', '--use-angle=vulkan', '--ignore-gpu-blocklist'];

/** Looks at `CHROMIUM_PATH`, then on the `PATH`, then where installers put a browser. */
export function findChromium(): string | undefined {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  const installed = [MAC_CHROME, chromium.executablePath()];
  return findProgram(PROGRAM_NAMES) ?? installed.find((path) => existsSync(path));
}

/** Starts headless Chromium with WebGL2 and WebGPU, in software unless `ZFX_GPU` is set. */
export function launchBrowser(extraFlags: readonly string[] = []): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) {
    throw new Error('Chromium was not found. Run `npm test` to install it, or set CHROMIUM_PATH.');
  }
  const graphics = process.env.ZFX_GPU ? GPU_FLAGS : SOFTWARE_FLAGS;
  return chromium.launch({
    executablePath,
    args: [...QUIET_FLAGS, '--enable-unsafe-webgpu', ...graphics, ...extraFlags],
  });
}
