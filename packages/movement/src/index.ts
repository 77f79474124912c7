export { copyCharacterState, createCharacterCommand, createCharacterState } from './character.js';
export type { CharacterCommand, CharacterState, CharacterWorld, MoveMode } from './character.js';
export { createBodyWorld, type BodyWorld } from './bodies.js';
export { shoveCharacter } from './shove.js';
export { characterBox, pushCharacter, quantizeCharacterState, teleportCharacter } from './state.js';
export { stepCharacter } from './step.js';
export { ARENA_TUNING, REALISTIC_TUNING, type CharacterTuning } from './tuning.js';
export { eyePosition, turnView, viewRotation, type ViewAngles } from './view.js';
