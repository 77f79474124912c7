import { batch, signal, untracked } from '@preact/signals';
import { ZfxError } from '@zfx/core';
import type { LevelDocument } from '@zfx/level';
import { adopt } from './adopt.js';
import { DocumentDraft } from './draft.js';
import { ItemIndex } from './item-index.js';
import { isLayer } from './nodes.js';
import { allHidden, isOutside, layerFlag, nothing, prune, type State } from './state.js';
import { leftoversOf, tidy } from './tidy.js';
import type { Change, History, Id, Message, OutsideChange, Transaction } from './types.js';

interface Step {
  readonly label: string;
  readonly before: State;
  readonly after: State;
  readonly outside?: OutsideChange | undefined;
}

/** The state, its history, and the one way in which it changes. */
export class Workspace {
  readonly index = new ItemIndex();
  readonly current = signal<State>(undefined as never);
  readonly structure = signal(0);
  /** Grows with each new document, but not during a drag. */
  readonly settled = signal(0);
  readonly history = signal<History>({ undo: undefined, redo: undefined });
  readonly dragging = signal(false);
  readonly message = signal<Message | undefined>(undefined);
  readonly listeners = new Set<(changes: readonly Change[]) => void>();
  #done: Step[] = [];
  #undone: Step[] = [];
  #drag: { readonly label: string; start: State } | undefined;
  /** How many edits the running code is inside of. Only the outermost is a step. */
  #depth = 0;
  #refusals = 0;
  #remark: Message | undefined;
  #hidden = { byHand: {}, structure: -1, all: new Set<Id>() };

  get state(): State {
    return this.current.peek();
  }

  /** The same set until it differs. */
  get hidden(): ReadonlySet<Id> {
    return this.#hiddenIn(this.state);
  }

  isEditable(id: Id, state: State = this.state): boolean {
    const { index } = this;
    const item = index.get(id);
    if (!item || isLayer(item) || this.#hiddenIn(state).has(id)) return false;
    const { activeSector, openGroup } = state;
    if (isOutside(index, id, activeSector)) return false;
    let isInside = openGroup === undefined;
    let layer: Id | undefined;
    for (let at = index.parentOf(id); at !== undefined; at = index.parentOf(at)) {
      isInside ||= at === openGroup;
      layer = at;
    }
    return isInside && (layer === undefined || !layerFlag(index, layer, 'locked'));
  }

  open(source: LevelDocument): void {
    const document = adopt(source);
    this.#announce(() => {
      this.#drag = undefined;
      this.#done = [];
      this.#undone = [];
      this.index.clear();
      this.index.follow(document);
      this.#enter({
        document,
        selection: nothing(),
        mode: this.state?.mode ?? 'object',
        hidden: new Set(),
        activeSector: undefined,
        openGroup: undefined,
        currentLayer: this.index.outline.world,
      });
      this.message.value = undefined;
      this.#settle();
    });
  }

  /** A change that is no step of the history. */
  choose(change: Partial<Omit<State, 'document' | 'hidden'>>): void {
    const last = this.state;
    this.#announce(() => this.#enter(this.#sound({ ...last, ...change })));
    if (this.#depth === 0 && this.#drag?.start === last) this.#drag.start = this.state;
  }

  edit(label: string, change: (draft: DocumentDraft) => void): boolean {
    return this.step(label, () => {
      const { index, state } = this;
      let draft = new DocumentDraft(index, state);
      change(draft);
      const { next } = draft;
      for (;;) {
        const left = leftoversOf(index, draft);
        index.follow(draft.finish());
        if (left.holders.size + left.portals.size === 0) break;
        draft = new DocumentDraft(index, state);
        tidy(index, draft, left);
      }
      this.#enter(this.#sound({ ...state, ...next, document: index.document }));
    });
  }

  step(label: string, edits: () => unknown): boolean {
    if (this.#depth > 0) return this.#attempt(edits, this.state);
    return this.#announce(() => {
      this.#endDrag(true);
      const before = this.state;
      const isDone = this.#attempt(edits, before);
      if (isDone) this.#record(label, before);
      return isDone;
    });
  }

  /** The document becomes another with the same content, so that it counts as changed. */
  recordOutside(label: string, outside: OutsideChange): void {
    this.#announce(() => {
      this.#endDrag(true);
      const before = this.state;
      this.#enter({ ...before, document: { ...before.document } });
      this.#record(label, before, outside);
    });
  }

  begin(label: string): Transaction {
    this.#announce(() => this.#endDrag(true));
    const drag = (this.#drag = { label, start: this.state });
    const firstId = this.index.nextId;
    let endId = firstId;
    this.dragging.value = true;
    const end = (keep: boolean): void => {
      if (this.#drag === drag) this.#announce(() => this.#endDrag(keep));
    };
    const update = (edits: () => unknown): boolean => {
      const last = this.state;
      this.#enter(drag.start);
      // What each try makes anew has the ids that it had in the try before.
      this.index.nextId = firstId;
      try {
        return this.#attempt(edits, last);
      } finally {
        this.index.nextId = endId = Math.max(endId, this.index.nextId);
      }
    };
    return {
      update: (edits) => this.#drag === drag && this.#announce(() => update(edits)),
      commit: () => end(true),
      cancel: () => end(false),
    };
  }

  travel(way: 'undo' | 'redo'): boolean {
    if (this.#depth > 0) return false;
    return this.#announce(() => {
      if (this.#drag) {
        if (way === 'undo') this.#endDrag(false);
        return way === 'undo';
      }
      const [from, to] = way === 'undo' ? [this.#done, this.#undone] : [this.#undone, this.#done];
      const step = from.pop();
      if (!step) return false;
      to.push(step);
      this.#enter(way === 'undo' ? step.before : step.after);
      step.outside?.[way]();
      this.say(`${way === 'undo' ? 'Undone' : 'Redone'}: ${step.label}`);
      this.#settle();
      return true;
    });
  }

  steps(): { done: string[]; undone: string[] } {
    const labels = (steps: Step[]): string[] => steps.map(({ label }) => label);
    return { done: labels(this.#done), undone: labels(this.#undone).reverse() };
  }

  say(text: string): void {
    this.message.value = this.#remark = { kind: 'info', text };
  }

  /** Shows an error that is the user's to mend, and throws any other on. */
  report(error: unknown): void {
    if (!(error instanceof ZfxError)) throw error;
    this.#refusals++;
    const text = error.message.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
    this.message.value = { kind: 'refusal', text };
  }

  /** All or nothing: after a refusal or an error, the state is `fallback`. */
  #attempt(edits: () => unknown, fallback: State): boolean {
    const refusals = this.#refusals;
    const stale = this.#remark;
    let isDone = false;
    this.#depth++;
    try {
      edits();
      isDone = this.#refusals === refusals;
    } catch (error) {
      this.report(error);
    } finally {
      this.#depth--;
      if (!isDone) this.#enter(fallback);
    }
    const shown = this.message.peek();
    if (isDone && this.#depth === 0 && (shown === stale || shown?.kind === 'refusal')) {
      this.message.value = undefined;
    }
    return isDone;
  }

  #endDrag(keep: boolean): void {
    const drag = this.#drag;
    if (!drag) return;
    this.#drag = undefined;
    if (keep) this.#record(drag.label, drag.start);
    else this.#enter(drag.start);
    this.#settle();
  }

  #record(label: string, before: State, outside?: OutsideChange): void {
    const after = this.state;
    if (after.document === before.document && after.hidden === before.hidden) return;
    this.#done.push({ label, before, after, outside });
    this.#undone = [];
    this.#settle();
  }

  #settle(): void {
    this.dragging.value = false;
    this.settled.value++;
    this.history.value = { undo: this.#done.at(-1)?.label, redo: this.#undone.at(-1)?.label };
  }

  #enter(state: State): void {
    this.index.follow(state.document);
    this.current.value = state;
    this.structure.value = this.index.structure;
  }

  /** Without references to what the index no longer has. */
  #sound(state: State): State {
    const { index } = this;
    const { activeSector, openGroup, currentLayer, document } = state;
    const hasSector = document.sectors?.some(({ name }) => name === activeSector);
    const group = openGroup === undefined ? undefined : index.get(openGroup);
    const next = {
      ...state,
      activeSector: hasSector ? activeSector : undefined,
      openGroup: group?.kind === 'entity' && group.role === 'group' ? openGroup : undefined,
      currentLayer: isLayer(index.get(currentLayer)) ? currentLayer : index.outline.world,
    };
    next.selection = prune(index, state.selection, (id) => this.isEditable(id, next));
    return next;
  }

  #hiddenIn({ hidden: byHand }: State): ReadonlySet<Id> {
    const last = this.#hidden;
    const { structure } = this.index;
    if (last.byHand === byHand && last.structure === structure) return last.all;
    const all = allHidden(this.index, byHand);
    const isSame = all.size === last.all.size && [...all].every((id) => last.all.has(id));
    this.#hidden = { byHand, structure, all: isSame ? last.all : all };
    return this.#hidden.all;
  }

  /** Followers see only the end of it: first the listeners, then the effects. */
  #announce<Result>(work: () => Result): Result {
    if (this.#depth > 0) return work();
    return untracked(() =>
      batch(() => {
        const result = work();
        const changes = this.index.takeChanges();
        if (changes.length > 0) for (const listener of this.listeners) listener(changes);
        return result;
      }),
    );
  }
}
