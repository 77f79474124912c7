import { MATCH_KIND, type Kind } from './definition.js';
import { KIND_MASK, Mark, OWNED, slotOf } from './history.js';
import type { SnapshotReader } from './snapshot-reader.js';

export interface SceneEntity {
  readonly id: number;
  readonly kind: string;
  readonly state: object;
  readonly owned: boolean;
  readonly type: Kind;
  readonly header: number;
  listIndex: number;
}

export interface Hooks {
  readonly onEnter?: (entity: SceneEntity) => void;
  readonly onLeave?: (entity: SceneEntity) => void;
}

/** `ReplicatedScene` without the game's types: the frames of a reader, sampled at one moment. */
export class Scene {
  viewTick = 0;
  readonly match: object;
  readonly entities: SceneEntity[] = [];
  readonly #byId: (SceneEntity | undefined)[];
  readonly #hooks: Hooks;

  constructor(
    protected readonly reader: SnapshotReader,
    hooks: Hooks,
  ) {
    this.#hooks = hooks;
    this.#byId = new Array<SceneEntity | undefined>(reader.wire.maxEntities).fill(undefined);
    this.match = reader.wire.kinds[MATCH_KIND].layout.create();
  }

  entity(id: number): SceneEntity | undefined {
    return this.#byId[id];
  }

  on(name: string, listener: (value: never, tick: number) => void): () => void {
    return this.reader.events.on(name, listener);
  }

  /** @param keepsSilent Whether an entity stays when no frame that is kept speaks of it. */
  protected show(keepsSilent: boolean): void {
    const { ledger, wire, newest, idCount, leftAt } = this.reader;
    const time = this.viewTick / wire.ticksPerFrame;
    const frame = Math.min(Math.floor(time), newest);
    for (let id = 0; id < idCount; id++) {
      let entity = this.#byId[id];
      const isGone = leftAt[id] <= frame;
      if (!entity && isGone) continue;
      const from = ledger.findNews(id, frame);
      if (from < 0 || ledger.markOf(from, id) === Mark.left) {
        if (entity && (from >= 0 || isGone || !keepsSilent)) this.#leave(entity);
        continue;
      }
      const header = ledger.frames[slotOf(from)].headerOf(id);
      const type = wire.kinds[header & KIND_MASK];
      if (id === 0) {
        ledger.sample(this.match, type, id, from, time, newest);
        continue;
      }
      const isNew = entity?.header !== header;
      if (entity && isNew) this.#leave(entity);
      if (!entity || isNew) entity = this.#add(id, type, header);
      // What only an owner is sent stays at rest, as it was created.
      const layout = entity.owned ? type.layout : type.publicLayout;
      ledger.sample(entity.state, type, id, from, time, newest, layout);
      if (isNew) this.#hooks.onEnter?.(entity);
    }
  }

  protected clear(): void {
    while (this.entities.length > 0) this.#leave(this.entities[this.entities.length - 1]);
  }

  #add(id: number, type: Kind, header: number): SceneEntity {
    const state = type.layout.create();
    const owned = (header & OWNED) !== 0;
    const listIndex = this.entities.length;
    const entity = { id, kind: type.name, state, owned, type, header, listIndex };
    this.entities.push(entity);
    return (this.#byId[id] = entity);
  }

  #leave(entity: SceneEntity): void {
    const last = this.entities.pop()!;
    if (last !== entity) this.entities[(last.listIndex = entity.listIndex)] = last;
    this.#byId[entity.id] = undefined;
    this.#hooks.onLeave?.(entity);
  }
}
