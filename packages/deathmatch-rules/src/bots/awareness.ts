import { createSenses, type Contact, type Senses } from '@zfx/ai';
import type { RayTracer } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import type { BotView, Sighting } from '../match/bot-types.js';
import { aimOf, eyeOf } from '../play/aim.js';
import { MAX_IDS, RULES } from '../rules.js';
import type { MatchEvent } from '../types.js';
import { TICK } from './maths.js';

/** Seconds for which one who is out of sight is still looked for. */
const MEMORY = 4;
/** Seconds out of sight after which a rival's return must be reacted to afresh. */
const GLIMPSE = 0.5;
/** Metres within which another is felt, even from behind. */
const TOUCHING = 1.6;
/** How much nearer the present rival counts, and one who has just hit the bot. */
const LOYALTY = 0.6;
const GRUDGE = 0.6;
/** Metres back along a blow at which its unseen maker is guessed to be. */
const GUESS = 8;
/** Metres from the chest within which a bolt is worth dodging. */
const NEAR_MISS = 1.2;
/** Dodging is a reflex: it takes this share of the reaction time. */
const REFLEX = 0.7;
/** Metres from the feet up to where sounds are made. */
const CHEST = 1;

/** What a bot has noticed of others, and whom it has singled out. Positions are of the feet. */
export class Awareness {
  /** Seconds from a rival's coming into view to its being noticed. */
  reaction = 0.3;
  readonly senses: Senses;
  /** Whom it fights or looks for. */
  rival: Contact | undefined;
  /** The same, while in view and noticed. */
  inView: Sighting | undefined;
  /** As last seen. */
  rivalHeat = 1;
  /** True for the one tick in which it reacts to a bolt. */
  flinches = false;
  /** The way that this bolt flies. */
  readonly threat: Vec3 = vec3.create();
  readonly #tracer: Pick<RayTracer, 'lineOfSight'>;
  /** By id: when each came into view, and when it was last in view. */
  readonly #appearedAt = new Float64Array(MAX_IDS);
  readonly #seenAt = new Float64Array(MAX_IDS).fill(-Infinity);
  readonly #isMate = new Uint8Array(MAX_IDS);
  readonly #point = vec3.create();
  /** Where one who is not yet noticed was last in view. */
  readonly #glimpse = vec3.create();
  #glimpsed = -1;
  #isClear = true;
  #rivalId = -1;
  #attacker = -1;
  #flinchAt = Infinity;
  #now = 0;

  constructor(tracer: Pick<RayTracer, 'lineOfSight'>) {
    this.#tracer = tracer;
    this.senses = createSenses({
      // The match has traced each sight line already, so the senses are given its answer.
      world: { lineOfSight: () => this.#isClear },
      sightRange: RULES.beam.range,
      touchRange: TOUCHING,
      memorySeconds: MEMORY,
      muffling: 0.7,
    });
  }

  reset(): void {
    this.senses.forget();
    this.#seenAt.fill(-Infinity);
    this.rival = this.inView = undefined;
    this.#rivalId = this.#attacker = this.#glimpsed = -1;
    this.#flinchAt = Infinity;
  }

  update(view: BotView): void {
    const { senses } = this;
    this.#now = view.tick * TICK;
    eyeOf(senses.eye, view.self);
    aimOf(senses.forward, view.self.yaw, view.self.pitch);
    senses.step(TICK);
    this.#look(view);
    for (let i = 0; i < view.heard.length; i++) this.#hear(view.heard[i], view);
    this.flinches = this.#now >= this.#flinchAt;
    if (this.flinches) this.#flinchAt = Infinity;
    this.#chooseRival(view);
  }

  /** For one who has come to where a rival was, and found nobody. */
  loseTrack(): void {
    if (this.rival && !this.rival.isVisible) this.senses.forget(this.rival.id);
  }

  #look({ seen, team }: BotView): void {
    const { senses } = this;
    const now = this.#now;
    this.#isClear = true;
    for (let i = 0; i < seen.length; i++) {
      const { id, position, velocity, isFrozen } = seen[i];
      this.#isMate[id] = Number(team !== 0 && seen[i].team === team);
      if (isFrozen || this.#isMate[id]) senses.forget(id);
      else if (senses.canSee(position)) {
        if (now - this.#seenAt[id] > GLIMPSE) this.#appearedAt[id] = now;
        this.#seenAt[id] = now;
        if (this.#isNoticed(id)) senses.look(id, position, velocity);
        else if (this.#glimpsed < 0 || this.#glimpsed === id) {
          this.#glimpsed = id;
          vec3.copy(this.#glimpse, position);
        }
      }
    }
    // A double take: what crossed its view sinks in, though it has turned away since.
    if (this.#glimpsed >= 0 && now - this.#appearedAt[this.#glimpsed] >= this.reaction) {
      senses.hear(this.#glimpsed, this.#glimpse, Infinity);
      this.#glimpsed = -1;
    }
    this.#isClear = false;
    for (let i = 0; i < senses.contacts.length; i++) {
      const { id, position, isVisible } = senses.contacts[i];
      if (isVisible && !this.#isNoticed(id)) senses.look(id, position);
    }
  }

  #isNoticed(id: number): boolean {
    return this.#seenAt[id] === this.#now && this.#now - this.#appearedAt[id] >= this.reaction;
  }

  #hear(event: Readonly<MatchEvent>, view: BotView): void {
    const { type, player, other, position } = event;
    const point = this.#point;
    if (type === 'freeze') {
      this.senses.forget(player);
      if (player === this.#glimpsed) this.#glimpsed = -1;
    } else if (type === 'hit' && player === view.id) {
      if (other < 0 || this.#isMate[other]) return;
      this.#attacker = other;
      vec3.scaleAndAdd(point, view.self.position, event.direction, -GUESS);
      this.senses.hear(other, point, Infinity);
    } else if (player < 0 || player === view.id || this.#isMate[player] || !event.hasPosition)
      return;
    else if (type === 'fire') {
      this.#isClear = this.#tracer.lineOfSight(this.senses.eye, position);
      vec3.copy(point, position)[1] -= RULES.movement.eyeHeight;
      this.senses.hear(player, point, RULES.earshot.loud);
      if (event.cause === 'bolt' && this.#seenAt[player] === this.#now)
        this.#watchBolt(position, event.direction);
    } else if (type === 'step' || type === 'jump' || type === 'land' || type === 'pickup') {
      vec3.copy(point, position)[1] += CHEST;
      this.#isClear = this.#tracer.lineOfSight(this.senses.eye, point);
      this.senses.hear(player, position, RULES.earshot.quiet);
    }
  }

  #watchBolt(from: ReadonlyVec3, way: ReadonlyVec3): void {
    const offset = vec3.subtract(this.#point, this.senses.eye, from);
    offset[1] += CHEST - RULES.movement.eyeHeight;
    const along = vec3.dot(offset, way);
    const delay = REFLEX * this.reaction;
    if (along < delay * RULES.bolt.speed || this.#flinchAt < Infinity) return;
    if (vec3.dot(offset, offset) - along * along > NEAR_MISS ** 2) return;
    this.#flinchAt = this.#now + delay;
    vec3.copy(this.threat, way);
  }

  #chooseRival({ seen, self }: BotView): void {
    let least = Infinity;
    let best: Sighting | undefined;
    for (let i = 0; i < seen.length; i++) {
      const { id, position, isShielded, heat } = seen[i];
      if (!this.senses.recall(id)?.isVisible) continue;
      let cost = vec3.distance(position, self.position) * (1 + heat / 2) * (isShielded ? 3 : 1);
      if (id === this.#rivalId) cost *= LOYALTY;
      if (id === this.#attacker) cost *= GRUDGE;
      if (cost >= least) continue;
      least = cost;
      best = seen[i];
    }
    this.inView = best;
    const kept = this.senses.recall(best?.id ?? this.#rivalId);
    const attacker = this.senses.recall(this.#attacker);
    if (best) this.rival = kept;
    else if (attacker && attacker.age < GLIMPSE) this.rival = attacker;
    else this.rival = kept && kept.age < 2 * GLIMPSE ? kept : this.senses.foremost();
    const id = this.rival?.id ?? -1;
    if (best || id !== this.#rivalId) this.rivalHeat = best?.heat ?? 1;
    this.#rivalId = id;
  }
}
