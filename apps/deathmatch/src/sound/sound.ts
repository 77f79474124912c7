import type { GameSound } from './types.js';

export function createGameSound(): GameSound {
  return { setVolumes() {}, play() {}, setTheme() {}, update() {}, onEvent() {}, dispose() {} };
}
