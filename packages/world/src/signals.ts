import type { Core } from './core.js';
import type { Entity } from './entity.js';
import type { Actor } from './types.js';

// The words of a delayed signal. A free slot is due at 0.
const DUE = 0;
/** The entity's index and the manner. */
const SENDER = 1;
const ACTOR = 2;
const SLOT = 3;

// The bits of a manner of firing.
export const SPEAKS = 1;
export const PICKS_ONE = 2;
const MANNERS = 4;

const SPARE_SLOTS = 32;
const MAX_SLOTS = 1024;
/** How often one cause may make one entity fire. More is taken for a loop. */
const MAX_FIRINGS = 16;

/** The room for delayed signals grows with the entities that may send them. */
export function pendingWords(entities: readonly Entity[]): number {
  const isDelayed = (entity: Entity): boolean =>
    entity.classname === 'target_delay' ||
    (!entity.classname.startsWith('light') && Number(entity.text('delay')) > 0);
  return SLOT * Math.min(MAX_SLOTS, SPARE_SLOTS + entities.filter(isDelayed).length);
}

/** A `message` as players read it. Makers break a line with a backslash and an `n`. */
export function messageOf(entity: { text(key: string): string }): string {
  return entity.text('message').replaceAll('\\n', '\n');
}

/** Carries signals from entities to their targets, in turn, so that no chain is too long. */
export class Signals {
  readonly #core: Core;
  readonly #pending: Int32Array;
  readonly #queue: { sender: Entity; actor: Actor | undefined; manner: number }[] = [];
  readonly #firings = new Map<Entity, number>();

  constructor(core: Core, pending: Int32Array) {
    this.#core = core;
    this.#pending = pending;
  }

  fire(sender: Entity, actor: Actor | undefined, delay: number, manner: number): void {
    const hasWork = sender.targets.length + sender.victims.length > 0;
    if (!hasWork && !(manner & SPEAKS && sender.text('message'))) return;
    if (delay > 0) return this.#postpone(sender, actor, delay, manner);
    const firings = (this.#firings.get(sender) ?? 0) + 1;
    this.#firings.set(sender, firings);
    if (firings === MAX_FIRINGS + 1) sender.emit('fault', actor, { text: 'world/loop' });
    if (firings > MAX_FIRINGS || this.#queue.push({ sender, actor, manner }) > 1) return;
    try {
      for (const next of this.#queue) deliver(next.sender, next.actor, next.manner);
    } finally {
      this.#queue.length = 0;
      this.#firings.clear();
    }
  }

  /** Sends those that are due. */
  update(): void {
    const pending = this.#pending;
    const { state, entities } = this.#core;
    for (let at = 0; at < pending.length; at += SLOT) {
      if (pending[at + DUE] === 0 || pending[at + DUE] > state.tick) continue;
      const sender = entities.at(Math.floor(pending[at + SENDER] / MANNERS));
      const manner = pending[at + SENDER] % MANNERS;
      const actor = this.#core.actor(pending[at + ACTOR]);
      pending.fill(0, at, at + SLOT);
      if (sender) this.fire(sender, actor, 0, manner);
    }
  }

  #postpone(sender: Entity, actor: Actor | undefined, delay: number, manner: number): void {
    const pending = this.#pending;
    for (let at = 0; at < pending.length; at += SLOT) {
      if (pending[at + DUE] !== 0) continue;
      pending[at + DUE] = sender.tick + delay;
      pending[at + SENDER] = MANNERS * sender.index + manner;
      pending[at + ACTOR] = actor?.id ?? -1;
      return;
    }
    sender.emit('fault', actor, { text: 'world/too-many-delays' });
  }
}

function deliver(sender: Entity, actor: Actor | undefined, manner: number): void {
  const text = manner & SPEAKS ? messageOf(sender) : '';
  if (text) sender.emit('message', actor, { text });
  for (const victim of sender.victims) victim.remove();
  const first = Math.floor(sender.random() * sender.targets.length);
  const targets = manner & PICKS_ONE ? sender.targets.slice(first, first + 1) : sender.targets;
  for (const target of targets) if (target.exists) target.behaviour?.activate?.(actor);
}
