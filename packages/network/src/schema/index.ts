export * as field from './field.js';
export { defineMessage, fingerprintOf, type Message } from './message.js';
export type { Field, Fields, ValueOf, Values } from './types.js';
