// The editor without its page. The document is never changed in place: an edit makes the next
// one, which shares every object that it did not touch. `createEditor(options?)` makes one.
export type * from './commands.js';
export type * from './types.js';
