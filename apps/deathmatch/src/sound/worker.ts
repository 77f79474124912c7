// Synthesises every sound, the menus' first, and posts each as it is done.
import { buildSound, SOUND_NAMES, type SoundName } from '@zfx/deathmatch-content/sounds';
import type { PostedSound } from './bank.js';

const FIRST: readonly SoundName[] = ['accept', 'hover', 'back', 'refuse', 'shot'];

for (const name of new Set([...FIRST, ...SOUND_NAMES])) {
  const posted: PostedSound = { name, ...buildSound(name) };
  self.postMessage(posted, { transfer: [posted.samples.channels[0].buffer] });
}
self.close();
