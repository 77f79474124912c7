import type { EnginePoint, LevelBounds } from '@zfx/level';
import { point, sizeOf, UNIT } from '../boxes.js';
import type { EntityBehaviour, EntityKind, EntitySelf } from '../kind.js';
import { crushes, NAMED, speed, wait } from './keys.js';
import { crush, Slider, SLIDER_STATE } from './slider.js';

/** Set while a named Quake lift waits at the top to be let down. */
const IS_HELD = 2;

/** Map units from its edges within which a rider starts it, and above its top. */
const INSET = 25;
const HEADROOM = 8;
/** Seconds that it stays up after its rider has left. */
const LINGER = 1;

function fieldOf(self: EntitySelf, drop: number): LevelBounds {
  const bounds = self.bounds!;
  const size = sizeOf(bounds);
  const inset = point((i) => Math.min(INSET * UNIT, (size[i] - UNIT) / 2));
  const min = point((i) => bounds.min[i] + inset[i]);
  const max = point((i) => bounds.max[i] - inset[i]);
  const top = bounds.max[1];
  min[1] = Math.min(top, top - drop);
  max[1] = (self.flag('low_trigger') ? top - drop : Math.max(top, top - drop)) + HEADROOM * UNIT;
  return { min, max };
}

function createLift(self: EntitySelf): EntityBehaviour {
  const drop = self.number('height') * UNIT || sizeOf(self.bounds!)[1] - self.number('lip') * UNIT;
  const stops: EnginePoint[] = [
    [0, 0 - drop, 0],
    [0, 0, 0],
  ];
  const slider = new Slider(self, { stops, wait: self.number('wait') });
  const isNamed = self.text('targetname') !== '';
  const isCalled = isNamed && self.dialect === 'quake3';
  const field = isCalled ? undefined : fieldOf(self, drop);
  const linger = self.ticks(LINGER);
  if (isNamed && !isCalled) {
    slider.startThere();
    self.state[IS_HELD] = 1;
  }
  return {
    route: { role: 'lift', start: isNamed ? 'trigger' : 'touch', field, stops },
    field,
    place: (out, tick) => slider.place(out, tick),
    update: () => slider.update(),
    touch(actor) {
      if (slider.isAtRest) slider.go(actor);
      else slider.stay(linger);
    },
    activate(actor) {
      if (self.state[IS_HELD]) slider.comeBack(actor);
      else if (!isNamed || isCalled) slider.go(actor);
      self.state[IS_HELD] = 0;
    },
    blocked(actor) {
      crush(self, actor, false);
      slider.reverse();
    },
  };
}

export function liftKind(): EntityKind {
  return {
    name: 'func_plat',
    description: 'A lift. It is built at the top, rests at the bottom and rises when stood on.',
    shape: 'brush',
    keys: {
      ...NAMED,
      ...speed(150, 200),
      ...wait('Seconds that it stays up.', 3, 1),
      ...crushes(1),
      height: { type: 'number', description: 'How far it goes. Default: its height less the lip.' },
      lip: { type: 'number', default: 8, description: 'How much of it stays above the floor.' },
    },
    flags: { low_trigger: { bit: 1, description: 'Does not stay up for its rider.' } },
    state: [...SLIDER_STATE, 'held'],
    create: createLift,
  };
}
