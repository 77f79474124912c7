import type { DocumentDraft } from '../draft.js';
import type { Id } from '../types.js';

export type Fix = readonly [label: string, change: (draft: DocumentDraft) => void];

export type Note = (code: string, message: string, ids: readonly Id[], fix?: Fix) => void;

/** Looks for one family of problems. An error loses something, or keeps it from working. */
export type Check = (notes: { readonly error: Note; readonly warning: Note }) => void;

export function deletion(id: Id): Fix {
  return ['Delete', (draft) => draft.remove(id)];
}
