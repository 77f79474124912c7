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
  /** All that the worker holds. */
  readonly objects: ReadonlyMap<number, object>;
}

/** The page's end. What it has sent must never change. */
export class Mirror {
  readonly #link: MirrorLink;
  readonly #ids = new WeakMap<object, number>();
  #count = 0;
  #held = new Map<number, object>();
  #heldBy = 0;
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
    const held = this.#heldBy === this.#link.ended ? this.#held : new Map<number, object>();
    this.#heldBy = this.#link.ended;
    this.#held = new Map();
    const objects = new Map<number, object>();
    const fresh: MirrorUpdate['added'] = [];
    const visit = (object: Holder<object>): number => {
      let id = this.#ids.get(object);
      if (id === undefined) this.#ids.set(object, (id = ++this.#count));
      const part = held.has(id) ? undefined : ({ ...object } as Holder<number>);
      for (const list of LISTS) {
        const children = object[list]?.map(visit);
        if (part && children) part[list] = children;
      }
      if (part) fresh.push([id, part]);
      objects.set(id, object);
      return id;
    };
    const ids = roots.map(visit);

    const pace = createPacer();
    let added: MirrorUpdate['added'] = [];
    const post = (dropped: number[]): void => {
      // A worker that has died fails the call that follows too, which tells of it.
      this.#link.call('mirror', { added, dropped }).catch(() => {});
      added = [];
    };
    for (const entry of fresh) {
      const isImage = 'data' in entry[1];
      if (added.push(entry) < BATCH && !isImage) continue;
      post([]);
      await pace();
    }
    post([...held.keys()].filter((id) => !objects.has(id)));
    this.#held = objects;
    return { ids, objects };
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
