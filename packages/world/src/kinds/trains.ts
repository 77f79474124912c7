import { entityValue, type EnginePoint } from '@zfx/level';
import { point, scaled, UNIT } from '../boxes.js';
import type { EntityBehaviour, EntityKind, EntitySelf } from '../kind.js';
import type { Actor } from '../types.js';
import { crushes, FIRES, NAMED, speed, wait } from './keys.js';
import { crush, harm, ticksBetween } from './slider.js';

/** The corner that it is at, or left last. */
const CORNER = 0;
/** When it left, or will leave. */
const DEPARTURE = 1;
const HALTED = 2 ** 31 - 1;

/** A bobbing mover cannot stop, so it kills. */
const DEADLY = 10_000;

const nextCorner = (from: EntitySelf): EntitySelf | undefined =>
  from.targets.find(({ classname }) => classname === 'path_corner');

/** The point of a train that follows the corners. */
function pivotOf(self: EntitySelf): EnginePoint {
  if (self.dialect === 'quake3' && entityValue(self, 'origin')) return self.origin;
  // The corner that is least in map space, where north is -Z.
  const { min, max } = self.bounds!;
  return [min[0], min[1], max[2]];
}

function createTrain(self: EntitySelf): EntityBehaviour | undefined {
  const numbers = new Map<EntitySelf, number>();
  let end = nextCorner(self);
  for (; end && !numbers.has(end); end = nextCorner(end)) numbers.set(end, numbers.size);
  const corners = [...numbers.keys()];
  if (corners.length === 0) {
    self.warn('world/no-path', 'it targets no path_corner, so it stays where it was built');
    return undefined;
  }
  const pivot = pivotOf(self);
  const stops = corners.map(({ origin }) => point((i) => origin[i] - pivot[i]));
  /** The last corner of a path that is no loop leads to itself. */
  const next = corners.map((_, i) =>
    i + 1 < corners.length ? i + 1 : end ? numbers.get(end)! : i,
  );
  const trips = corners.map((corner, i) =>
    ticksBetween(self, stops[i], stops[next[i]], corner.number('speed') || self.number('speed')),
  );
  const waits = corners.map((corner) => corner.number('wait'));
  const { state } = self;
  const leave = (actor?: Actor): void => {
    if (next[state[CORNER]] === state[CORNER]) return;
    state[DEPARTURE] = self.tick;
    self.emit('start', actor);
  };
  // Only from `blocked` to `update` of one tick, so it need not be in the state.
  let isHeld = false;
  const isCalled = self.text('targetname') !== '' && self.dialect === 'quake';
  if (isCalled || next[0] === 0) state[DEPARTURE] = HALTED;

  return {
    route: { role: 'train', start: isCalled ? 'trigger' : 'always', stops },
    place(out, tick) {
      const at = state[CORNER];
      const share = Math.max(0, Math.min(1, (tick - state[DEPARTURE]) / trips[at]));
      const from = stops[at];
      const to = stops[next[at]];
      for (let i = 0; i < 3; i++) out[i] = share < 1 ? from[i] + (to[i] - from[i]) * share : to[i];
    },
    update() {
      const { tick } = self;
      if (tick === state[DEPARTURE] && !isHeld) self.emit('start');
      isHeld = false;
      if (tick < state[DEPARTURE] || tick - state[DEPARTURE] < trips[state[CORNER]]) return;
      const at = (state[CORNER] = next[state[CORNER]]);
      const halts = waits[at] < 0 || next[at] === at;
      state[DEPARTURE] = halts ? HALTED : tick + (waits[at] > 0 ? self.ticks(waits[at]) : 0);
      if (state[DEPARTURE] > tick) self.emit('stop');
      if (self.dialect === 'quake3') corners[at].fire(undefined);
    },
    activate(actor) {
      if (state[DEPARTURE] === HALTED) leave(actor);
    },
    blocked(actor) {
      crush(self, actor, true);
      state[DEPARTURE]++;
      isHeld = true;
    },
  };
}

/** Enough terms of the sine's series for 1e-9 within ±π. `Math.sin` differs between engines. */
const SINE_TERMS = 10;

function createBobbing(self: EntitySelf): EntityBehaviour {
  const way = self.flag('x_axis') ? [1, 0, 0] : self.flag('y_axis') ? [0, 0, -1] : [0, 1, 0];
  const swing = scaled(way, self.number('height') * UNIT);
  const period = self.ticks(self.number('speed'));
  const phase = self.number('phase');
  return {
    route: { role: 'train', start: 'always', stops: [[0, 0, 0], swing, scaled(swing, -1)] },
    place(out, tick) {
      const turns = (tick % period) / period - phase;
      const angle = 2 * Math.PI * (turns - Math.round(turns));
      let sine = 1;
      for (let n = 2 * SINE_TERMS; n > 0; n -= 2) sine = 1 - (sine * angle * angle) / (n * (n + 1));
      for (let i = 0; i < 3; i++) out[i] = swing[i] * sine * angle;
    },
    blocked: (actor) => harm(self, actor, DEADLY, 'crush'),
  };
}

export function trainKinds(): EntityKind[] {
  return [
    {
      name: 'func_train',
      description: 'Travels from one path_corner to the next. With a name, it waits to be set off.',
      shape: 'brush',
      keys: {
        ...NAMED,
        ...speed(100),
        ...crushes(2),
        target: { type: 'target', description: 'The corner at which it starts.' },
      },
      state: ['corner', 'departure'],
      create: createTrain,
    },
    {
      name: 'path_corner',
      description: 'A waypoint of a train.',
      shape: 'point',
      keys: {
        ...NAMED,
        ...wait('Seconds that a train stops here; -1 until it is set off again.', 0),
        target: { ...FIRES.target, description: 'The next corner.' },
        speed: { ...speed(0).speed, description: "Of the way on from here. Default: the train's." },
      },
    },
    {
      name: 'func_bobbing',
      description: 'Swings up and down for ever, and kills whoever blocks it.',
      shape: 'brush',
      keys: {
        speed: { ...speed(4).speed, description: 'Seconds for one whole swing.' },
        height: { type: 'number', default: 32, description: 'How far it goes each way.' },
        phase: { type: 'number', description: 'By how much of a swing it lags, from 0 to 1.' },
      },
      flags: {
        x_axis: { bit: 1, description: 'Swings along X.' },
        y_axis: { bit: 2, description: 'Swings along Y.' },
      },
      create: createBobbing,
    },
  ];
}
