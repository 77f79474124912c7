import type { TextSource } from '@zfx/core';
import { find } from '../errors.js';
import type { Input, Tap } from '../input.js';
import { HELD, MOTIONS, PRESSED, readRecording, RELEASED } from './recording-format.js';

export interface ReplayOptions<Action extends string = string> {
  /** Gets the numbers that the recorder tracked, at each poll. */
  readonly track?: object;
  /** Actions that stay with the player, such as the one that stops the replay. */
  readonly live?: readonly Action[];
  /** Names the recording in errors. */
  readonly file?: string;
}

export interface Replay {
  /** How many polls it has played. */
  readonly tick: number;
  readonly ticks: number;
  /** Whether its last tick has been played, or it was stopped. The next poll is the player's. */
  readonly finished: boolean;
  stop(): void;
}

/**
 * Answers from a recording in place of the devices, one tick for each poll.
 * Throws, before anything changes, if the recording is damaged or uses an action that is missing.
 */
export function createReplay<Action extends string>(
  input: Input<Action>,
  source: TextSource,
  options: ReplayOptions<NoInfer<Action>> = {},
): Replay {
  const recording = readRecording(source, options.file);
  const { named } = input.mapper;
  const recorded = new Map(Object.entries(recording.actions));
  for (const [name, { value, state }] of recorded) {
    if (value.changes.length + state.changes.length > 0) find('action', named, name);
  }
  const live = (options.live ?? []).map((name) => find('action', named, name));
  const actions = [...named.values()].filter((action) => !live.includes(action));
  const track = (options.track ?? {}) as Record<string, unknown>;
  const fields = Object.keys(recording.tracked).filter((name) => typeof track[name] === 'number');
  const owed = { x: 0, y: 0, wheel: 0 };
  /** What the game was last told is held, so that each of those also ends. */
  const held = actions.map((action) => action.held);
  let tick = 0;
  let isStopped = false;

  function oweMotion(): void {
    for (const name of MOTIONS) owed[name] += recording.motion[name].read(tick);
  }

  function handBack(): void {
    input.taps = input.taps.filter((other) => other !== tap);
    actions.forEach((action, i) => (action.released = held[i] && !action.held));
  }

  const tap: Tap = {
    poll() {
      if (isStopped || tick === recording.ticks) return handBack();
      tick++;
      oweMotion();
      for (let i = 0; i < actions.length; i++) {
        const action = actions[i];
        const channels = recorded.get(action.name);
        const state = channels?.state.read(tick) ?? 0;
        action.value = channels?.value.read(tick) ?? 0;
        action.held = held[i] = (state & HELD) !== 0;
        action.pressed = (state & PRESSED) !== 0;
        action.released = (state & RELEASED) !== 0;
      }
      for (const name of fields) track[name] = recording.tracked[name].read(tick);
    },
    motion(motion) {
      if (isStopped) return;
      for (const name of MOTIONS) {
        motion[name] = owed[name];
        owed[name] = 0;
      }
    },
  };
  oweMotion();
  // First, so that a recorder hears the replay.
  input.taps = [tap, ...input.taps];

  return {
    get tick() {
      return tick;
    },
    ticks: recording.ticks,
    get finished() {
      return isStopped || tick === recording.ticks;
    },
    stop: () => void (isStopped = true),
  };
}
