import { ZfxError } from '@zfx/core';
import { MATCH_KIND, type Kind, type Wire } from './definition.js';
import { createFrames, GENERATION_BITS, GENERATION_SHIFT, HISTORY, slotOf } from './history.js';
import type { Frame } from './history.js';
import { sameRow } from './layout.js';

export interface Owner {
  avatar: TableEntity | undefined;
}

export class TableEntity {
  readonly kind: string;
  readonly state: object;
  /** The last frame in which its public fields changed, and in which any did; -1 before its first. */
  changedAt = -1;
  changedForOwnerAt = -1;
  listIndex = -1;
  readonly #table: EntityTable;

  constructor(
    table: EntityTable,
    readonly id: number,
    readonly type: Kind,
    readonly header: number,
    readonly owner: Owner | undefined,
  ) {
    this.#table = table;
    this.kind = type.name;
    this.state = type.layout.create();
  }

  despawn(): void {
    this.#table.remove(this);
  }
}

/** The server's entities, and their rows in the last frames. */
export class EntityTable {
  /** Its length is one more than the highest id so far. */
  readonly byId: (TableEntity | undefined)[] = [];
  /** All but the match. */
  readonly list: TableEntity[] = [];
  readonly frames: Frame[];
  readonly match: TableEntity;
  readonly #generations: Uint8Array;
  /** The frame from which an id may be used again: no frame that is kept may hold its last user. */
  readonly #freeFrom: Int32Array;

  constructor(
    readonly wire: Wire,
    /** The last that was captured. */
    public frame: number,
  ) {
    this.frames = createFrames(wire);
    this.#generations = new Uint8Array(wire.maxEntities);
    this.#freeFrom = new Int32Array(wire.maxEntities);
    this.match = this.byId[0] = new TableEntity(this, 0, wire.kinds[MATCH_KIND], 0, undefined);
  }

  add(kind: Kind, owner: Owner | undefined): TableEntity {
    let id = 1;
    while (id < this.byId.length && (this.byId[id] || this.#freeFrom[id] > this.frame)) id++;
    if (id >= this.wire.maxEntities) {
      throw new ZfxError(
        'network/too-many-entities',
        `all ${id - 1} ids are taken, ${this.list.length} by live entities; raise maxEntities`,
      );
    }
    const generation = this.#generations[id]++ & ((1 << GENERATION_BITS) - 1);
    const header = kind.index | (generation << GENERATION_SHIFT);
    const entity = (this.byId[id] = new TableEntity(this, id, kind, header, owner));
    entity.listIndex = this.list.push(entity) - 1;
    return entity;
  }

  remove(entity: TableEntity): void {
    if (this.byId[entity.id] !== entity) return;
    this.byId[entity.id] = undefined;
    this.#freeFrom[entity.id] = this.frame + HISTORY;
    const last = this.list.pop()!;
    if (last !== entity) this.list[(last.listIndex = entity.listIndex)] = last;
    if (entity.owner?.avatar === entity) entity.owner.avatar = undefined;
  }

  /** Keeps every entity's row as the next frame. */
  capture(): void {
    const previous = this.frames[slotOf(this.frame)];
    const frame = this.frames[slotOf(++this.frame)];
    frame.clear();
    for (let id = 0; id < this.byId.length; id++) {
      const entity = this.byId[id];
      if (!entity) continue;
      const { layout, publicWidth } = entity.type;
      const at = frame.add(id, entity.header, layout.width);
      const was = previous.starts[id];
      layout.pack(frame.rows, at, entity.state);
      if (entity.changedAt < 0 || !sameRow(frame.rows, at, previous.rows, was, publicWidth)) {
        entity.changedAt = entity.changedForOwnerAt = this.frame;
      } else if (!sameRow(frame.rows, at, previous.rows, was, layout.width)) {
        entity.changedForOwnerAt = this.frame;
      }
    }
  }
}
