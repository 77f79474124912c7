export { createAudio } from './audio.js';
export { silentAudio } from './silent.js';
export { webAudio, type WebAudioOptions } from './web/web-audio.js';
export type * from './backend.js';
export type * from './types.js';
