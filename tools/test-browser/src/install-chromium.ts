// Installs Chromium unless it is there: from apt where that needs no password, else by Playwright.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { findChromium, launchBrowser } from './chromium.js';
import { installFromApt, succeeds } from './programs.js';

function installByApt(): boolean {
  return (
    installFromApt('chromium', 'fonts-dejavu-core', 'fonts-liberation') &&
    findChromium() !== undefined
  );
}

function installByPlaywright(): boolean {
  const folder = dirname(createRequire(import.meta.url).resolve('playwright-core/package.json'));
  return succeeds(process.execPath, join(folder, 'cli.js'), 'install', 'chromium');
}

if (!findChromium() && !installByApt() && !installByPlaywright()) {
  console.error('Could not install Chromium. Install it yourself, or set CHROMIUM_PATH.');
  process.exit(1);
}

try {
  await (await launchBrowser()).close();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  console.error('Chromium does not start. If it lacks libraries, install them with:');
  console.error('  sudo npx playwright-core install-deps chromium');
  process.exit(1);
}
