import type { RayTracer } from '@zfx/scene-management';
import { vec3, type ReadonlyVec3, type Vec3 } from '@zfx/zfx3d';
import { positive } from '../checks.js';

export interface SensesTuning {
  /** Metres. Default 30. */
  sightRange: number;
  /** The cone's whole angle, in radians. Default a third of a turn. */
  fieldOfView: number;
  /** Metres within which something is noticed even from behind. Default 0. */
  touchRange: number;
  /** How much further than usual sounds carry to it. Default 1. */
  hearing: number;
  /** The share of a sound's range that is left behind a wall. Default 0.4. */
  muffling: number;
  /** Default 5. */
  memorySeconds: number;
}

export interface SensesOptions extends Partial<Readonly<SensesTuning>> {
  /** What blocks sight and muffles sound. With none, nothing does. */
  readonly world?: Pick<RayTracer, 'lineOfSight'>;
  /** How many it remembers at once. The stalest makes room. Default 8. */
  readonly capacity?: number;
}

/** What is known of someone. The object is reused once they are forgotten. */
export interface Contact {
  readonly id: number;
  /** Where they were last seen or heard, and not where they are. */
  readonly position: ReadonlyVec3;
  /** As last seen. Zero if they were last heard. */
  readonly velocity: ReadonlyVec3;
  /** Seconds since then. */
  readonly age: number;
  readonly sense: 'sight' | 'hearing';
  /** Whether the last `look` at them succeeded. */
  readonly isVisible: boolean;
}

/** One character's eyes, ears and short memory. */
export interface Senses {
  /** Where it is and which way it faces, of any length. Write to them as it moves. */
  readonly eye: Vec3;
  readonly forward: Vec3;
  /** May be changed at any time. */
  readonly tuning: SensesTuning;
  readonly contacts: readonly Contact[];
  /** Whether a point is in the cone and not hidden. Nothing is remembered. */
  canSee(point: ReadonlyVec3): boolean;
  /** As `canSee`, and remembers the answer under `id`. It need not be asked in every step. */
  look(id: number, position: ReadonlyVec3, velocity?: ReadonlyVec3): boolean;
  /** Remembers a sound if it reaches the ear. @param range Metres that it carries in the open. */
  hear(id: number, position: ReadonlyVec3, range: number): boolean;
  /** Lets memories age. */
  step(seconds: number): void;
  recall(id: number): Contact | undefined;
  /** The nearest that is visible, or else the freshest. */
  foremost(): Contact | undefined;
  /** Forgets one, or all. */
  forget(id?: number): void;
}

/**
 * One character's eyes, ears and short memory. In each tick, set its `eye` and `forward`, `step`
 * it, and tell it what there is to `look` at or `hear`.
 */
export function createSenses(options: SensesOptions = {}): Senses {
  return new ConeSenses(options);
}

type Memory = { -readonly [Key in keyof Contact]: Contact[Key] } & {
  position: Vec3;
  velocity: Vec3;
};

class ConeSenses implements Senses {
  readonly eye = vec3.create();
  readonly forward = vec3.set(vec3.create(), 0, 0, -1);
  readonly tuning: SensesTuning;
  readonly contacts: Memory[] = [];
  readonly #spare: Memory[] = [];
  readonly #offset = vec3.create();
  readonly #world: SensesOptions['world'];
  readonly #capacity: number;

  constructor({ world, capacity = 8, ...options }: SensesOptions) {
    const { sightRange = 30, fieldOfView = (2 * Math.PI) / 3, touchRange = 0 } = options;
    const { hearing = 1, muffling = 0.4, memorySeconds = 5 } = options;
    this.tuning = { sightRange, fieldOfView, touchRange, hearing, muffling, memorySeconds };
    this.#world = world;
    this.#capacity = positive('capacity', capacity);
  }

  canSee(point: ReadonlyVec3): boolean {
    const { sightRange, fieldOfView, touchRange } = this.tuning;
    const offset = vec3.subtract(this.#offset, point, this.eye);
    const distance = vec3.length(offset);
    const edge = Math.cos(fieldOfView / 2) * distance * vec3.length(this.forward);
    const isAhead = fieldOfView >= 2 * Math.PI || vec3.dot(offset, this.forward) >= edge;
    return (distance <= touchRange || (distance <= sightRange && isAhead)) && this.#isClear(point);
  }

  look(id: number, position: ReadonlyVec3, velocity?: ReadonlyVec3): boolean {
    const isVisible = this.canSee(position);
    const memory = isVisible ? this.#note(id, position, 'sight', velocity) : this.recall(id);
    if (memory) memory.isVisible = isVisible;
    return isVisible;
  }

  hear(id: number, position: ReadonlyVec3, range: number): boolean {
    const { hearing, muffling } = this.tuning;
    const distance = vec3.distance(position, this.eye);
    const reach = range * hearing;
    const isHeard = distance <= reach * muffling || (distance <= reach && this.#isClear(position));
    if (isHeard && !this.recall(id)?.isVisible) this.#note(id, position, 'hearing');
    return isHeard;
  }

  step(seconds: number): void {
    for (let i = this.contacts.length - 1; i >= 0; i--)
      if ((this.contacts[i].age += seconds) > this.tuning.memorySeconds) this.#drop(i);
  }

  recall(id: number): Memory | undefined {
    for (const memory of this.contacts) if (memory.id === id) return memory;
    return undefined;
  }

  foremost(): Contact | undefined {
    let best: Memory | undefined;
    for (const memory of this.contacts) if (!best || this.#outranks(memory, best)) best = memory;
    return best;
  }

  forget(id?: number): void {
    for (let i = this.contacts.length - 1; i >= 0; i--)
      if (id === undefined || this.contacts[i].id === id) this.#drop(i);
  }

  #isClear(point: ReadonlyVec3): boolean {
    return this.#world?.lineOfSight(this.eye, point) ?? true;
  }

  #outranks(a: Memory, b: Memory): boolean {
    if (a.isVisible !== b.isVisible) return a.isVisible;
    if (!a.isVisible) return a.age < b.age;
    return vec3.distance(a.position, this.eye) < vec3.distance(b.position, this.eye);
  }

  #note(
    id: number,
    position: ReadonlyVec3,
    sense: Contact['sense'],
    velocity?: ReadonlyVec3,
  ): Memory {
    const memory = this.recall(id) ?? this.#makeRoom();
    memory.id = id;
    memory.age = 0;
    memory.sense = sense;
    memory.isVisible = sense === 'sight';
    vec3.copy(memory.position, position);
    if (velocity) vec3.copy(memory.velocity, velocity);
    else vec3.set(memory.velocity, 0, 0, 0);
    return memory;
  }

  #makeRoom(): Memory {
    const { contacts } = this;
    if (contacts.length >= this.#capacity) {
      let least = contacts[0];
      for (const memory of contacts) if (this.#outranks(least, memory)) least = memory;
      return least;
    }
    const memory = this.#spare.pop() ?? {
      ...({ id: 0, age: 0, sense: 'sight', isVisible: false } as const),
      position: vec3.create(),
      velocity: vec3.create(),
    };
    contacts.push(memory);
    return memory;
  }

  #drop(index: number): void {
    const { contacts } = this;
    this.#spare.push(contacts[index]);
    contacts.copyWithin(index, index + 1).pop();
  }
}
