import type { EnginePoint } from '@zfx/level';
import { grown, lengthAlong, point, scaled, UNIT } from '../boxes.js';
import type { EntityBehaviour, EntityKind, EntitySelf } from '../kind.js';
import { messageOf } from '../signals.js';
import type { Actor } from '../types.js';
import { COMPLAINT_PERIOD, slideAlong } from './doors.js';
import { AIMED, crushes, FIRES, NAMED, SHOOTABLE, speed, wait, wearsOut } from './keys.js';
import { crush, Slider, SLIDER_STATE } from './slider.js';

/** Seconds between the two moves of a secret door. */
const SECRET_PAUSE = 1;

function createButton(self: EntitySelf): EntityBehaviour {
  const [DAMAGE, PRESSER] = [2, 3];
  const stops: EnginePoint[] = [[0, 0, 0], slideAlong(self, self.direction())];
  const slider = new Slider(self, { stops, wait: self.number('wait') });
  const health = self.number('health');
  const press = (actor: Actor | undefined): boolean => {
    if (slider.go(actor)) self.state[PRESSER] = actor?.id ?? -1;
    return true;
  };
  const field = health > 0 ? undefined : grown(self.bounds!, [UNIT, UNIT, UNIT]);
  return {
    route: { role: 'button', start: health > 0 ? 'shot' : 'touch', field, stops },
    place: (out, tick) => slider.place(out, tick),
    update() {
      if (slider.update()) self.fire(self.actor(self.state[PRESSER]));
    },
    activate: press,
    ...(health > 0 ? {} : { bump: press, use: press }),
    damage(amount, actor) {
      if (health <= 0 || slider.isOut) return false;
      if (wearsOut(self, DAMAGE, amount, health)) press(actor);
      return true;
    },
    blocked: () => slider.hold(),
    isOn: () => slider.isThere,
  };
}

function createSecretDoor(self: EntitySelf): EntityBehaviour {
  const QUIET_UNTIL = 2;
  const ahead = self.direction();
  const right: EnginePoint = [0 - ahead[2], 0, ahead[0]];
  const aside = self.flag('first_down')
    ? [0, -1, 0]
    : scaled(right, self.flag('first_left') ? -1 : 1);
  const first = scaled(aside, self.number('t_width') * UNIT || lengthAlong(self.bounds!, aside));
  const length = self.number('t_length') * UNIT || lengthAlong(self.bounds!, ahead);
  const stops: EnginePoint[] = [[0, 0, 0], first, point((i) => first[i] + ahead[i] * length)];
  const wait = self.flag('open_once') ? -1 : self.number('wait');
  const slider = new Slider(self, { stops, wait, pause: SECRET_PAUSE });
  const isShootable =
    self.flag('always_shoot') || !(self.text('targetname') || self.flag('no_shoot'));
  const open = (actor: Actor | undefined): boolean => {
    if (!slider.isAtRest) return false;
    slider.go(actor);
    self.state[QUIET_UNTIL] = -1;
    self.fire(actor, { silent: true });
    return true;
  };
  const text = messageOf(self);
  return {
    route: { role: 'door', start: isShootable ? 'shot' : 'trigger', stops },
    place: (out, tick) => slider.place(out, tick),
    update: () => slider.update(),
    activate: open,
    damage: (_, actor) => isShootable && open(actor),
    bump(actor) {
      const { state, tick } = self;
      if (!text || state[QUIET_UNTIL] < 0 || tick < state[QUIET_UNTIL]) return;
      state[QUIET_UNTIL] = tick + self.ticks(COMPLAINT_PERIOD);
      self.emit('message', actor, { text });
    },
    blocked(actor) {
      crush(self, actor, true);
      slider.hold();
    },
  };
}

export function switchKinds(): EntityKind[] {
  return [
    {
      name: 'func_button',
      description: 'Slides in when touched, used or shot, and then sets off its target.',
      shape: 'brush',
      keys: {
        ...NAMED,
        ...FIRES,
        ...AIMED,
        ...SHOOTABLE,
        ...speed(40),
        ...wait('Seconds that it stays in; -1 for ever.', 1),
        lip: { type: 'number', default: 4, description: 'How much of it stays out.' },
      },
      state: [...SLIDER_STATE, 'damage', 'presser'],
      create: createButton,
    },
    {
      name: 'func_door_secret',
      description: 'A piece of wall that steps back and then slides away, when shot or set off.',
      shape: 'brush',
      keys: {
        ...NAMED,
        ...FIRES,
        ...AIMED,
        ...speed(50),
        ...wait('Seconds that it stays open; -1 for ever.', 5),
        ...crushes(2),
        t_width: { type: 'number', description: 'The first move. Default: its own size.' },
        t_length: { type: 'number', description: 'The second move. Default: its own size.' },
      },
      flags: {
        open_once: { bit: 1, description: 'Stays open.' },
        first_left: { bit: 2, description: 'Moves first to the left of its angle, not the right.' },
        first_down: { bit: 4, description: 'Moves first downward.' },
        no_shoot: { bit: 8, description: 'Shots do not open it.' },
        always_shoot: { bit: 16, description: 'Shots open it though it has a name.' },
      },
      state: [...SLIDER_STATE, 'quietUntil'],
      create: createSecretDoor,
    },
  ];
}
