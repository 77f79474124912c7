// The editor without its page. The document is never changed in place: an edit makes the next
// one, which shares every object that it did not touch.
export type * from './commands.js';
export { createEditor } from './editor.js';
export type * from './types.js';
