import { entityValue } from '@zfx/level';
import type { EntityBehaviour, EntityKind, EntitySelf } from '../kind.js';
import type { Actor } from '../types.js';
import { AIMED, FIRES, NAMED, RANDOM, SHOOTABLE, variedWait, wait, wearsOut } from './keys.js';
import { harm } from './slider.js';

const READY_AT = 0;
const DAMAGE = 1;

/** Seconds between the blows of a trigger_hurt. */
const HURT_PERIOD = { slow: 1, fast: 0.1 };
/** Harm that is meant to kill, so that nobody may fall through between two blows. */
const DEADLY = 100;

function createTrigger(
  self: EntitySelf,
  isOnce: boolean,
  then?: (actor?: Actor) => void,
): EntityBehaviour {
  const health = self.number('health');
  const isTouched = health <= 0 && !self.flag('no_touch') && self.bounds !== undefined;
  const hasFacing = self.number('angle') !== 0 || entityValue(self, 'angles') !== undefined;
  const facing = hasFacing && self.dialect === 'quake' ? self.direction() : undefined;
  const trip = (actor: Actor | undefined): void => {
    if (self.tick < self.state[READY_AT]) return;
    if (isOnce || self.number('wait') < 0) self.remove();
    else self.state[READY_AT] = self.tick + self.ticks(variedWait(self));
    then?.(actor);
    self.fire(actor);
  };
  const start = health > 0 ? 'shot' : isTouched ? 'touch' : 'trigger';
  return {
    route: { role: 'trigger', start, field: isTouched ? self.bounds : undefined },
    field: isTouched ? 'shape' : undefined,
    solid: health > 0,
    touch(actor) {
      const { yaw } = actor.state;
      if (!facing || Math.sin(yaw) * facing[0] + Math.cos(yaw) * facing[2] <= 0) trip(actor);
    },
    activate: trip,
    damage(amount, actor) {
      if (health > 0 && wearsOut(self, DAMAGE, amount, health)) trip(actor);
      return health > 0;
    },
  };
}

function createHurt(self: EntitySelf): EntityBehaviour {
  const [LAST_BLOW, IS_OFF] = [0, 1];
  const { state } = self;
  const amount = self.number('dmg');
  const isSlow = amount < DEADLY && (self.dialect === 'quake' || self.flag('slow'));
  const period = self.ticks(isSlow ? HURT_PERIOD.slow : HURT_PERIOD.fast);
  state[LAST_BLOW] = -period;
  state[IS_OFF] = Number(self.flag('start_off'));
  return {
    route: { role: 'hazard', start: 'touch', field: self.bounds },
    field: 'shape',
    touch(actor) {
      // One blow hits all who are in it.
      const since = self.tick - state[LAST_BLOW];
      if (state[IS_OFF] || amount <= 0 || (since > 0 && since < period && amount < DEADLY)) return;
      state[LAST_BLOW] = self.tick;
      harm(self, actor, amount, 'trigger');
    },
    activate() {
      if (self.dialect === 'quake3') state[IS_OFF] ^= 1;
    },
    isOn: () => !state[IS_OFF],
  };
}

function createExit(self: EntitySelf): EntityBehaviour {
  const text = self.text('map');
  if (!text) self.warn('world/bad-value', 'it has no "map"; its event names none');
  return createTrigger(self, true, (actor) => self.emit('changelevel', actor, { text }));
}

export function triggerKinds(): EntityKind[] {
  const once = {
    shape: 'either',
    keys: {
      ...NAMED,
      ...FIRES,
      ...SHOOTABLE,
      angle: { ...AIMED.angle, description: 'If set, only one who faces this way sets it off.' },
    },
    flags: { no_touch: { bit: 1, dialect: 'quake', description: 'Only others set it off.' } },
    state: ['readyAt', 'damage'],
  } as const;
  return [
    {
      ...once,
      name: 'trigger_multiple',
      description: 'Sets off its target whenever someone is in it.',
      keys: { ...once.keys, ...RANDOM, ...wait('Seconds between times; -1 for once.', 0.2, 0.5) },
      create: (self) => createTrigger(self, false),
    },
    {
      ...once,
      name: 'trigger_once',
      description: 'Sets off its target the first time that someone is in it.',
      create: (self) => createTrigger(self, true),
    },
    {
      ...once,
      name: 'trigger_secret',
      description: 'Counts as a secret when it is found.',
      create: (self) => createTrigger(self, true, (actor) => self.emit('secret', actor)),
    },
    {
      name: 'trigger_changelevel',
      description: 'Tells the game to go on to another level.',
      shape: 'brush',
      keys: { ...NAMED, ...FIRES, map: { type: 'text', description: "The next level's name." } },
      state: once.state,
      create: createExit,
    },
    {
      name: 'trigger_hurt',
      description: 'Harms whoever is in it.',
      shape: 'brush',
      keys: { ...NAMED, dmg: { type: 'number', default: 5, description: 'Harm at each blow.' } },
      flags: {
        start_off: { bit: 1, dialect: 'quake3', description: 'Is harmless until it is set off.' },
        slow: { bit: 16, dialect: 'quake3', description: 'One blow a second, not ten.' },
      },
      state: ['lastBlow', 'off'],
      create: createHurt,
    },
  ];
}
