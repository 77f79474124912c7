// A worker's copy of the document. Copying a large one takes ten frames, so the first copy is sent
// in slices, and after that only the objects that an edit replaced.
import { createPacer } from './turns.js';

/** Where a document, an entity or a mesh holds other objects. */
const LISTS = [
  'entities',
  'sectors',
  'portals',
  'brushes',
  'patches',
  'polygons',
  'meshes',
] as const;
/** Objects in a message. Brushes take about a millisecond for so many. */
const BATCH = 48;

type Holder<Child> = Partial<Record<(typeof LISTS)[number], Child[]>>;

export interface MirrorUpdate {
  /** Each with the ids of its children in their place, and after them. */
  readonly added: [id: number, part: Holder<number>][];
  readonly dropped: number[];
}

export interface MirrorLink {
  call(name: 'mirror', update: MirrorUpdate): Promise<unknown>;
  readonly ended: number;
}

export interface Mirrored {
  /** One for each root. */
  readonly ids: number[];
  /** All that the worker holds, until the next is sent. */
  readonly objects: ReadonlyMap<number, object>;
}

/** The page's end. What it has sent must never change. */
export class Mirror {
  readonly #link: MirrorLink;
  /** Each object that the worker holds, with how many holders and roots name it. */
  readonly #held = new Map<object, { readonly id: number; users: number }>();
  readonly #objects = new Map<number, object>();
  #roots: readonly object[] = [];
  #count = 0;
  #heldBy: number | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(link: MirrorLink) {
    this.#link = link;
  }

  /** Makes the worker hold just these, with all that is in them. Use the ids before the next turn. */
  send(roots: readonly object[]): Promise<Mirrored> {
    const sent = this.#queue.then(() => this.#send(roots));
    this.#queue = sent.catch(() => {});
    return sent;
  }

  async #send(roots: readonly object[]): Promise<Mirrored> {
    if (this.#heldBy !== this.#link.ended) {
      this.#held.clear();
      this.#objects.clear();
      this.#roots = [];
    }
    const { ended } = this.#link;
    // If this fails midway, the next starts anew.
    this.#heldBy = undefined;
    const fresh: MirrorUpdate['added'] = [];
    const dropped: number[] = [];
    const ids = roots.map((root) => this.#hold(root, fresh));
    for (const root of this.#roots) this.#release(root, dropped);
    this.#roots = roots;

    const pace = createPacer();
    let added: MirrorUpdate['added'] = [];
    const post = (gone: number[]): void => {
      // A worker that has died fails the call that follows too, which tells of it.
      this.#link.call('mirror', { added, dropped: gone }).catch(() => {});
      added = [];
    };
    for (const entry of fresh) {
      const isImage = 'data' in entry[1];
      if (added.push(entry) < BATCH && !isImage) continue;
      post([]);
      await pace();
    }
    post(dropped);
    this.#heldBy = ended;
    return { ids, objects: this.#objects };
  }

  /** It looks into nothing that is held already, so an edit costs what it replaced. */
  #hold(object: Holder<object>, fresh: MirrorUpdate['added']): number {
    const known = this.#held.get(object);
    if (known) {
      known.users++;
      return known.id;
    }
    const id = ++this.#count;
    const part = { ...object } as Holder<number>;
    for (const list of LISTS) {
      if (object[list]) part[list] = object[list].map((child) => this.#hold(child, fresh));
    }
    this.#held.set(object, { id, users: 1 });
    this.#objects.set(id, object);
    fresh.push([id, part]);
    return id;
  }

  #release(object: Holder<object>, dropped: number[]): void {
    const known = this.#held.get(object)!;
    if (--known.users > 0) return;
    this.#held.delete(object);
    this.#objects.delete(known.id);
    dropped.push(known.id);
    for (const list of LISTS) for (const child of object[list] ?? []) this.#release(child, dropped);
  }
}

/** The worker's end. Each object's `line` is its id, so a warning leads back to the page's own. */
export class MirrorCopy {
  readonly #objects = new Map<number, object>();

  update({ added, dropped }: MirrorUpdate): void {
    for (const [id, part] of added) {
      const object = Object.assign(part as Holder<unknown>, { line: id });
      for (const list of LISTS) {
        if (part[list]) object[list] = part[list].map((child) => this.get(child));
      }
      this.#objects.set(id, object);
    }
    for (const id of dropped) this.#objects.delete(id);
  }

  get(id: number): object {
    const object = this.#objects.get(id);
    if (!object) throw new Error('the worker has lost its copy of the level');
    return object;
  }
}
