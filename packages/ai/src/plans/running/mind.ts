import { ZfxError } from '@zfx/core';
import { randomOf } from '../../random.js';
import type { LivePlan } from '../live-plan.js';
import type { Plan } from '../plan.js';
import { suggest } from '../text/suggest.js';
import { plainName } from '../text/tokens.js';
import { MAX_VALUES, type Message } from '../vocabulary/entries.js';
import type { PlanValue } from '../vocabulary/types.js';
import { Inbox, MAX_WAITING } from './inbox.js';
import { BEHAVIOUR, HAS_STARTED, MEMORIES, PROFILE, SEED, STAGE, WEIGHT } from './layout.js';
import type { Post } from './machine.js';
import type { Mind, MindOptions } from './mind-types.js';
import { carryOver, createRun, indexOfName, type Run } from './run.js';
import { MAX_CHANGES, type Track } from './track.js';
import { convert, fromGame, notMember, toGame } from './values.js';

/** In one step: a full inbox, and as many again in answer. */
const MAX_ANSWERED = 2 * MAX_WAITING;

/**
 * Lets a character run a plan. Nothing is done before its first step.
 * @param self What the vocabulary's functions are given.
 */
export function createMind<Self>(
  plan: Plan<Self> | LivePlan<Self>,
  self: NoInfer<Self>,
  options: MindOptions = {},
): Mind {
  return new RunningMind('current' in plan ? plan : { current: plan }, self, options);
}

class RunningMind<Self> implements Mind {
  readonly #source: { readonly current: Plan<Self> };
  readonly #self: Self;
  readonly #options: MindOptions;
  readonly #inbox = new Inbox();
  readonly #outgoing = new Float64Array(MAX_VALUES);
  readonly #warned = new Set<string>();
  /** By the game's spelling. -1 for a message that the plan lacks. */
  readonly #messageIndices = new Map<string, number>();
  #plan: Plan<Self>;
  #run: Run;
  #isBusy = false;

  constructor(source: { readonly current: Plan<Self> }, self: Self, options: MindOptions) {
    this.#source = source;
    this.#self = self;
    this.#options = options;
    this.#plan = source.current;
    this.#run = createRun(this.#plan.tables, self, this.#post);
    const { seed = 0, profile } = options;
    this.state[SEED] = randomOf(seed) * 2 ** 32;
    if (profile) this.state[PROFILE] = find(this.#run.tables.profiles, profile, 'profile');
  }

  get fingerprint(): number {
    return this.#plan.fingerprint;
  }

  get state(): Float64Array {
    return this.#run.state;
  }

  step(seconds: number): void {
    if (!(seconds >= 0 && seconds < Infinity))
      throw new ZfxError('plan/bad-argument', `a step cannot last ${seconds} seconds`);
    const { tracks, machine, state } = this.#begin();
    const { follows } = this.#options;
    try {
      machine.step.seconds = seconds;
      for (const track of tracks) {
        track.changes = 0;
        if (follows) state[track.at + HAS_STARTED] = 1;
        else track.start();
        track.pass(seconds);
        if (!follows) track.watch(seconds);
      }
      this.#answerMessages();
      for (const track of tracks) {
        if (track.changes > MAX_CHANGES)
          this.#warn('too-many-changes', `changes behaviour more than ${MAX_CHANGES} times a step`);
        track.keepUp();
      }
    } finally {
      this.#isBusy = false;
    }
  }

  send(name: string, details?: Readonly<Record<string, PlanValue>>): boolean {
    this.#catchUp();
    const { messages } = this.#run.tables;
    let known = this.#messageIndices.get(name);
    if (known === undefined) {
      this.#messageIndices.set(name, (known = indexOfName(messages, plainName(name))));
      // No error, as an edit to the plan or a new event in a clip must not stop the game.
      if (known < 0) this.#tell('unknown-message', unknownName(messages, name, 'message'));
    }
    if (known < 0) return false;
    const message = messages[known];
    this.#outgoing.fill(0);
    for (const key in details) {
      const index = find(message.details, key, `detail of "${name}"`);
      const { type } = message.details[index];
      this.#outgoing[index] = fromGame(details[key], type);
      if (Number.isNaN(this.#outgoing[index])) throw notMember(name, details[key], type);
    }
    return this.#receive(message, this.#outgoing, 0);
  }

  become(behaviour: string, track?: string | number): void {
    const { tables, machine } = this.#begin();
    try {
      const target = find(tables.behaviours, behaviour, 'behaviour');
      const changed = this.#track(track);
      changed.changes = 0;
      changed.start();
      Object.assign(machine.wish, {
        behaviour: target,
        restarts: false,
        given: 0,
        blendSeconds: -1,
      });
      changed.change();
    } finally {
      this.#isBusy = false;
    }
  }

  behaviour(track?: string | number): string {
    return this.#track(track).behaviour.name;
  }

  weightOf(behaviour: string): number {
    let sum = 0;
    for (const track of this.#run.tracks) {
      const weight = this.state[track.at + WEIGHT];
      if (track.behaviour.name === behaviour) sum += weight;
      if (track.behaviourIn(track.fading).name === behaviour) sum += 1 - weight;
    }
    return sum;
  }

  recall(memory: string): PlanValue {
    const { memories } = this.#run.tables;
    const index = find(memories, memory, 'memory');
    return toGame(this.state[MEMORIES + index], memories[index].type);
  }

  getIndices<Out extends { [index: number]: number }>(out: Out): Out {
    const { tracks, state } = this.#run;
    for (let i = 0; i < tracks.length; i++) {
      out[2 * i] = state[tracks[i].present + BEHAVIOUR];
      out[2 * i + 1] = state[tracks[i].present + STAGE];
    }
    return out;
  }

  setIndices(indices: ArrayLike<number>): void {
    const { tracks, tables, state } = this.#begin();
    this.#isBusy = false;
    for (let i = 0; i < tracks.length; i++) {
      const stage = indices[2 * i + 1];
      const stages = tables.behaviours[indices[2 * i]]?.script?.length;
      if (Number.isInteger(stage) && stage >= 0 && stage <= stages) continue;
      throw new ZfxError(
        'plan/bad-indices',
        'these indices are of another plan; compare fingerprints',
      );
    }
    for (let i = 0; i < tracks.length; i++) {
      const track = tracks[i];
      if (indices[2 * i] !== state[track.present + BEHAVIOUR]) {
        track.switchTo(indices[2 * i]);
        track.blend(state[track.at + HAS_STARTED] ? -1 : 0);
        track.setClocks();
      }
      state[track.present + STAGE] = indices[2 * i + 1];
      state[track.at + HAS_STARTED] = 1;
    }
  }

  #begin(): Run {
    if (this.#isBusy)
      throw new ZfxError(
        'plan/busy',
        'an action cannot step or change its own mind; send a message',
      );
    this.#catchUp();
    this.#isBusy = true;
    return this.#run;
  }

  #catchUp(): void {
    const plan = this.#source.current;
    if (plan === this.#plan || this.#isBusy) return;
    const run = createRun(plan.tables, this.#self, this.#post);
    carryOver(run, this.#run);
    [this.#plan, this.#run] = [plan, run];
    this.#warned.clear();
    this.#messageIndices.clear();
    const { details } = run.machine;
    for (let left = this.#inbox.count; left > 0; left--)
      this.#translate(this.#inbox.take(details), details, 0);
  }

  #answerMessages(): void {
    const { tracks, machine } = this.#run;
    for (let answered = 0; this.#inbox.count > 0; answered++) {
      const { name } = this.#inbox.take(machine.details);
      if (answered < MAX_ANSWERED) for (const track of tracks) track.hear(name);
      else this.#warn('message-storm', `answers more than ${MAX_ANSWERED} messages in a step`);
    }
  }

  readonly #post: Post = (message, details, from, audience) => {
    if (!audience) return void this.#receive(message, details, from);
    const { run } = audience;
    for (const other of run(this.#self) as Iterable<RunningMind<unknown>>)
      other.#translate(message, details, from);
  };

  /** Takes a message of another plan, by its names. One that this plan lacks is not heard. */
  #translate(theirs: Message, details: ArrayLike<number>, from: number): void {
    const { messages } = this.#run.tables;
    const index = indexOfName(messages, theirs.name);
    if (index < 0) return;
    const own = messages[index].details;
    for (let i = 0; i < own.length; i++) {
      const at = indexOfName(theirs.details, own[i].name);
      this.#outgoing[i] =
        (at >= 0 && convert(details[from + at], theirs.details[at].type, own[i].type)) || 0;
    }
    this.#receive(messages[index], this.#outgoing, 0);
  }

  #receive(message: Message, details: ArrayLike<number>, from: number): boolean {
    if (this.#options.follows || this.#inbox.add(message, details, from)) return true;
    this.#warn('message-storm', `has more than ${MAX_WAITING} messages waiting`);
    return false;
  }

  #track(track: string | number = 0): Track {
    const { tracks, tables } = this.#run;
    const found = tracks[typeof track === 'string' ? find(tables.tracks, track, 'track') : track];
    if (!found) throw new ZfxError('plan/unknown-name', `the plan has no track ${track}`);
    return found;
  }

  #warn(cause: string, what: string): void {
    if (this.#warned.has(cause)) return;
    this.#warned.add(cause);
    this.#tell(cause, `a character in "${this.behaviour()}" ${what}; the rest are dropped`);
  }

  #tell(cause: string, message: string): void {
    const { onWarning = (): void => console.warn(message) } = this.#options;
    onWarning({ code: `plan/${cause}`, message });
  }
}

function find(list: readonly { name: string }[], name: string, what: string): number {
  let index = indexOfName(list, name);
  if (index < 0) index = indexOfName(list, plainName(name));
  if (index >= 0) return index;
  throw new ZfxError('plan/unknown-name', unknownName(list, name, what));
}

function unknownName(list: readonly { name: string }[], name: string, what: string): string {
  const hint = suggest(name.split(' '), list.map((item) => item.name).filter(Boolean));
  return `there is no ${what} "${name}". ${hint}`;
}
