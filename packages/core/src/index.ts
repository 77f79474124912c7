export { formatProblem, messageOf, ZfxError, type SourcePlace, type Warning } from './errors.js';
export type { Progress } from './progress.js';
export { createEmitter, type Emitter } from './events.js';
export { consoleSink, createLog, formatLogEntry } from './log.js';
export type { Log, LogEntry, Logger, LogLevel, LogOptions, LogSink } from './log.js';
export { decodeText } from './text.js';
export type { TextSource } from './text-file.js';
export { createClock, type Clock, type ClockOptions } from './clock.js';
export { createLoop, type Loop, type LoopOptions } from './loop.js';
export { createCommands } from './commands.js';
export type { CommandInfo, CommandOptions, Commands } from './commands-types.js';
export type {
  ChoiceVariableOptions,
  NumberVariableOptions,
  StringVariableOptions,
  Variable,
  VariableOptions,
} from './variables.js';
export { createStringTable, type StringTable, type StringTableOptions } from './strings.js';
export { clamp, createRandom, fnv1a, srgbToLinear, wrapAngle } from './numbers.js';
