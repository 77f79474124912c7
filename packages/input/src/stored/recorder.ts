import type { Input, Tap } from '../input.js';
import { Channel } from './channel.js';
import { HELD, MOTIONS, PRESSED, RELEASED, writeRecording } from './recording-format.js';
import type { Recording } from './recording-format.js';

export interface RecorderOptions {
  /**
   * An object whose numbers are recorded at each poll: the view's yaw and pitch, say. The view turns
   * by frames and not by ticks, so only this makes a replay exact at another frame rate.
   */
  readonly track?: object;
}

export interface Recorder {
  /** How many polls it has seen. */
  readonly ticks: number;
  /** Ends the recording, and gives it as JSON. */
  stop(): string;
}

/** Records what the game is told of actions and motion, from the next poll on. */
export function createRecorder<Action extends string>(
  input: Input<Action>,
  options: RecorderOptions = {},
): Recorder {
  const track = (options.track ?? {}) as Record<string, number>;
  const fields = Object.keys(track).filter((name) => typeof track[name] === 'number');
  const actions = [...input.mapper.named.values()];
  const recording: Recording = {
    ticks: 0,
    actions: Object.fromEntries(
      actions.map(({ name }) => [name, { value: new Channel(), state: new Channel() }]),
    ),
    motion: { x: new Channel(), y: new Channel(), wheel: new Channel() },
    tracked: Object.fromEntries(fields.map((name) => [name, new Channel()])),
  };
  const taken = { x: 0, y: 0, wheel: 0 };

  function writeMotion(): void {
    for (const name of MOTIONS) {
      recording.motion[name].write(recording.ticks, taken[name]);
      taken[name] = 0;
    }
  }

  const tap: Tap = {
    poll() {
      writeMotion();
      const tick = ++recording.ticks;
      for (const { name, value, held, pressed, released } of actions) {
        const state = (held ? HELD : 0) | (pressed ? PRESSED : 0) | (released ? RELEASED : 0);
        recording.actions[name].value.write(tick, value);
        recording.actions[name].state.write(tick, state);
      }
      for (const name of fields) recording.tracked[name].write(tick, track[name]);
    },
    motion(motion) {
      for (const name of MOTIONS) taken[name] += motion[name];
    },
  };
  input.taps = [...input.taps, tap];

  return {
    get ticks() {
      return recording.ticks;
    },
    stop() {
      if (input.taps.includes(tap)) writeMotion();
      input.taps = input.taps.filter((other) => other !== tap);
      return writeRecording(recording);
    },
  };
}
