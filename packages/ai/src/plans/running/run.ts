import type { Tables } from '../tables.js';
import { BEHAVIOUR, BLEND_SECONDS, GIVEN, HAS_STARTED, layoutOf, MEMORIES } from './layout.js';
import { PARAMETERS, PROFILE, SEED, SPENT, STAGE, STAGE_CLOCK, TIME, WEIGHT } from './layout.js';
import { AWAITS_STAGE } from './layout.js';
import { Machine, type Post } from './machine.js';
import { Track } from './track.js';
import { convert } from './values.js';

/** One character under one version of a plan. */
export interface Run {
  readonly tables: Tables;
  readonly state: Float64Array;
  readonly machine: Machine;
  readonly tracks: readonly Track[];
}

export function createRun(tables: Tables, self: unknown, post: Post): Run {
  const layout = layoutOf(tables);
  const state = new Float64Array(layout.length);
  const machine = new Machine(tables, state, self, post);
  machine.step.weight = 1;
  tables.memories.forEach(({ value }, index) => (state[MEMORIES + index] = value));
  const tracks = tables.tracks.map(({ start }, index) => {
    const track = new Track(machine, layout, index);
    state[track.present + BEHAVIOUR] = start;
    state[track.at + WEIGHT] = 1;
    return track;
  });
  return { tables, state, machine, tracks };
}

export function indexOfName(list: readonly { name: string }[], name: string): number {
  for (let i = 0; i < list.length; i++) if (list[i].name === name) return i;
  return -1;
}

/** Gives a fresh run all of an old one's state that still has a name in its plan. */
export function carryOver(run: Run, old: Run): void {
  const { tables, state } = run;
  state[SEED] = old.state[SEED];
  state[PROFILE] = Math.max(
    0,
    indexOfName(tables.profiles, old.tables.profiles[old.state[PROFILE]].name),
  );
  old.tables.memories.forEach(({ name, type }, from) => {
    const to = indexOfName(tables.memories, name);
    const value =
      to < 0 ? NaN : convert(old.state[MEMORIES + from], type, tables.memories[to].type);
    if (!Number.isNaN(value)) state[MEMORIES + to] = value;
  });
  run.tracks.forEach((track, index) => {
    const named = indexOfName(old.tables.tracks, tables.tracks[index].name);
    // One that was only renamed is where the old one was.
    const was = old.tracks.at(named < 0 ? index : named);
    const isAnother =
      named < 0 && was && indexOfName(tables.tracks, old.tables.tracks[index].name) >= 0;
    if (was && !isAnother && old.state[was.at + HAS_STARTED]) carryTrack(run, track, old, was);
  });
}

function carryTrack(run: Run, track: Track, old: Run, was: Track): void {
  const { state } = run;
  if (!carryFrame(run, track.present, old, was.present)) return;
  state[track.at + HAS_STARTED] = 1;
  if (old.state[was.at + WEIGHT] < 1 && carryFrame(run, track.fading, old, was.fading)) {
    state[track.at + WEIGHT] = old.state[was.at + WEIGHT];
    state[track.at + BLEND_SECONDS] = old.state[was.at + BLEND_SECONDS];
  }
  const time = state[track.present + TIME];
  track.behaviour.timed.forEach((reaction, i) => {
    const from = was.behaviour.timed.findIndex(({ key }) => key === reaction.key);
    const kept = from < 0 ? undefined : old.state[was.clocks + from];
    // Timers are read afresh, as a setting that they name may have changed.
    const fresh = track.firstClock(reaction);
    const { trigger } = reaction;
    let clock = kept ?? fresh;
    if (trigger === 'every') clock = Math.min(clock, fresh);
    else if (trigger === 'after' && kept !== SPENT) clock = Math.max(0, fresh - time);
    state[track.clocks + i] = clock;
  });
  const stage = track.behaviour.script.at(state[track.present + STAGE]);
  if (!stage) return;
  const before = was.behaviour.script.at(old.state[was.present + STAGE]);
  // Steps that were added to a finished script have yet to begin.
  if (!before) state[track.at + HAS_STARTED] = AWAITS_STAGE;
  const fresh = track.value(stage.seconds);
  const isSame = before?.key === stage.key;
  state[track.at + STAGE_CLOCK] = isSame ? Math.min(fresh, old.state[was.at + STAGE_CLOCK]) : fresh;
}

/** @returns Whether the frame's behaviour still exists. */
function carryFrame({ tables, state }: Run, frame: number, old: Run, from: number): boolean {
  const before = old.tables.behaviours[old.state[from + BEHAVIOUR]];
  const index = indexOfName(tables.behaviours, before.name);
  if (index < 0) return false;
  const { parameters, script } = tables.behaviours[index];
  state[frame + BEHAVIOUR] = index;
  state[frame + TIME] = old.state[from + TIME];
  before.parameters.forEach(({ name, type }, i) => {
    const to = old.state[from + GIVEN] & (1 << i) ? indexOfName(parameters, name) : -1;
    const value =
      to < 0 ? NaN : convert(old.state[from + PARAMETERS + i], type, parameters[to].type);
    if (Number.isNaN(value)) return;
    state[frame + GIVEN] |= 1 << to;
    state[frame + PARAMETERS + to] = value;
  });

  // The nearest step with the same words, or else the one in the same place.
  const stage = old.state[from + STAGE];
  const same = script.flatMap(({ key }, i) => (key === before.script.at(stage)?.key ? [i] : []));
  same.sort((a, b) => Math.abs(a - stage) - Math.abs(b - stage));
  const wasDone = stage >= before.script.length;
  const repeats = script.at(-1)?.next === 0;
  state[frame + STAGE] =
    same.at(0) ?? (stage < script.length ? stage : wasDone && !repeats ? script.length : 0);
  return true;
}
