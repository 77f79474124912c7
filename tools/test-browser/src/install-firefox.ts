// Installs Firefox and what it draws with, unless they are there.
import { findFirefox, launchFirefox, NEEDS_SCREEN } from './firefox.js';
import { installFromApt } from './programs.js';

const SCREEN = ['xvfb', 'libgl1', 'libegl1', 'libgl1-mesa-dri', 'libpci3', 'fonts-dejavu-core'];

/** @returns Why Firefox cannot draw, if it cannot. */
async function findFault(): Promise<string | undefined> {
  try {
    const browser = await launchFirefox();
    try {
      const page = await browser.newPage();
      const draws = await page.evaluate(
        () => !!document.createElement('canvas').getContext('webgl2'),
      );
      return draws ? undefined : 'Firefox has no WebGL2.';
    } finally {
      await browser.close();
    }
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
}

let fault = await findFault();
if (fault && NEEDS_SCREEN && installFromApt(...SCREEN, ...(findFirefox() ? [] : ['firefox-esr']))) {
  fault = await findFault();
}
if (fault) {
  console.error(fault);
  console.error('Install Firefox, or set FIREFOX_PATH. On Linux it also needs these:');
  console.error(`  ${SCREEN.join(' ')}`);
  process.exit(1);
}
