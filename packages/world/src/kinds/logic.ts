import type { EntityBehaviour, EntityKind, EntitySelf } from '../kind.js';
import { messageOf } from '../signals.js';
import { FIRES, NAMED, RANDOM, variedWait, wait } from './keys.js';
import { harm } from './slider.js';

/** Seconds after the start at which a trigger_always fires. */
const ALWAYS_DELAY = 0.3;
const DEADLY = 100_000;

function createRelay(self: EntitySelf): EntityBehaviour {
  const options = { pickOne: self.flag('random') };
  return { relays: self.number('delay') <= 0, activate: (actor) => self.fire(actor, options) };
}

function createCounter(self: EntitySelf): EntityBehaviour {
  const count = Math.round(self.number('count'));
  return {
    activate(actor) {
      if (self.state[0] >= count) return;
      const left = count - ++self.state[0];
      const text = left > 0 ? `${left} more to go` : 'All done';
      if (!self.flag('no_message')) self.emit('message', actor, { text });
      if (left === 0) self.fire(actor);
    },
  };
}

function createTimer(self: EntitySelf): EntityBehaviour {
  const { state } = self;
  state[0] = Number(self.flag('start_on'));
  return {
    update() {
      if (state[0] === 0 || self.tick < state[0]) return;
      state[0] = self.tick + self.ticks(variedWait(self));
      self.fire(undefined);
    },
    activate: () => (state[0] = state[0] ? 0 : self.tick + 1),
    isOn: () => state[0] !== 0,
  };
}

export function logicKinds(): EntityKind[] {
  const relay = {
    description: 'Passes a signal on.',
    shape: 'point',
    keys: { ...NAMED, ...FIRES },
    create: createRelay,
  } as const;
  return [
    { ...relay, name: 'trigger_relay' },
    {
      ...relay,
      name: 'target_relay',
      flags: { random: { bit: 4, description: 'Sets off just one of its targets, by chance.' } },
    },
    {
      ...relay,
      name: 'target_delay',
      description: 'Passes a signal on later.',
      keys: { ...relay.keys, ...RANDOM, ...wait('Seconds, if it has no delay.', 1) },
      create(self) {
        const seconds = self.number('delay') || self.number('wait');
        return { activate: (actor) => self.fire(actor, { delay: variedWait(self, seconds) }) };
      },
    },
    {
      ...relay,
      name: 'trigger_always',
      description: 'Sets off its target once, as the level starts.',
      keys: FIRES,
      create(self) {
        const due = self.ticks(ALWAYS_DELAY);
        return { update: () => self.tick === due && self.fire(undefined) };
      },
    },
    {
      name: 'trigger_counter',
      description: 'Sets off its target once it has been set off often enough.',
      shape: 'either',
      keys: {
        ...relay.keys,
        count: { type: 'number', default: 2, min: 1, description: 'How often.' },
      },
      flags: { no_message: { bit: 1, description: 'Does not say how many are left.' } },
      state: ['counted'],
      create: createCounter,
    },
    {
      name: 'func_timer',
      description: 'Sets off its target again and again. Setting it off starts or stops it.',
      shape: 'point',
      keys: { ...relay.keys, ...RANDOM, ...wait('Seconds between times.', 1) },
      flags: { start_on: { bit: 1, description: 'Runs from the start.' } },
      state: ['due'],
      create: createTimer,
    },
    {
      name: 'target_print',
      description: 'Shows a message.',
      shape: 'point',
      keys: { ...NAMED, message: FIRES.message },
      create: (self) => ({
        activate: (actor) => self.emit('message', actor, { text: messageOf(self) }),
      }),
    },
    {
      name: 'target_speaker',
      description: 'Tells the game to play a sound.',
      shape: 'point',
      keys: { ...NAMED, noise: { type: 'text', description: "The sound's path." } },
      create: (self) => ({
        activate: (actor) => self.emit('sound', actor, { text: self.text('noise') }),
      }),
    },
    {
      name: 'target_kill',
      description: 'Kills whoever set it off.',
      shape: 'point',
      keys: NAMED,
      create: (self) => ({ activate: (actor) => actor && harm(self, actor, DEADLY, 'trigger') }),
    },
  ];
}
