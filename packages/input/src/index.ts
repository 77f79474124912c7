export type { CaptureOptions } from './capture.js';
export { addInputCommands, type InputCommandsOptions } from './commands.js';
export type { CursorBounds } from './devices/cursor.js';
export type { Gamepads, RumbleOptions } from './devices/gamepads.js';
export { createInput, type Input } from './input.js';
export { describeBinding } from './labels.js';
export type { AssignOptions, Bindings, Conflict } from './mapping/bindings.js';
export type { Contexts } from './mapping/contexts.js';
export { loadBindings, saveBindings } from './stored/bindings.js';
export type {
  ContextOptions,
  ControlEvent,
  GamepadInfo,
  GamepadOptions,
  InputEvents,
  InputOptions,
  InputPort,
  InputSource,
  Motion,
  Queries,
} from './types.js';
