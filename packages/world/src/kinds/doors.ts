import { toEngineSpace, type EnginePoint } from '@zfx/level';
import type { Vec3 } from '@zfx/zfx3d';
import { lengthAlong, middleOf, point, scaled, sizeOf, UNIT } from '../boxes.js';
import type { EntityBehaviour, EntityKind, EntitySelf } from '../kind.js';
import { messageOf } from '../signals.js';
import type { Actor, EntityRoute } from '../types.js';
import { gatherTeam, GOLD, type Team } from './door-team.js';
import { AIMED, crushes, FIRES, NAMED, SHOOTABLE, speed, wait, wearsOut } from './keys.js';
import { crush, Slider, SLIDER_STATE } from './slider.js';

const DAMAGE = 2;
/** The tick before which it says nothing more. */
const QUIET_UNTIL = 3;
const OPENED = 4;

/** Seconds between the words of a door that will not open. */
export const COMPLAINT_PERIOD = 2;

class Door implements EntityBehaviour {
  readonly route: EntityRoute;
  readonly field: EntityBehaviour['field'];
  readonly #self: EntitySelf;
  readonly #team: Team;
  readonly #slider: Slider;
  readonly #givesWay: boolean;

  constructor(self: EntitySelf, travel: EnginePoint) {
    const mate = self.all.find(
      ({ behaviour }) => behaviour instanceof Door && behaviour.#team.members.includes(self),
    );
    const team = (this.#team = mate ? (mate.behaviour as Door).#team : gatherTeam(self));
    const stops: EnginePoint[] = [[0, 0, 0], travel];
    if (self.flag('start_open')) stops.reverse();
    const wait = team.keys ? -1 : self.number('wait');
    this.#self = self;
    this.#slider = new Slider(self, { stops, wait: self.flag('toggle') ? -1 : wait });
    // One that never shuts by itself would be stuck for good if it turned back.
    this.#givesWay = wait >= 0 && !self.flag('crusher');
    this.field = mate ? undefined : team.field;
    this.route = { role: 'door', start: team.start, field: team.field, stops };
  }

  place(out: Vec3, tick: number): void {
    this.#slider.place(out, tick);
  }

  update(): void {
    this.#slider.update();
  }

  /** One who stays near a door that toggles must not make it flutter. */
  touch(actor: Actor): void {
    this.#open(actor);
  }

  activate(actor: Actor | undefined): void {
    // A name that several leaves share reaches each of them, and must toggle the team only once.
    const { members } = this.#team;
    const self = this.#self;
    if (!self.flag('toggle')) return this.#open(actor);
    const name = self.text('targetname');
    if (name && members.find((it) => it.exists && it.text('targetname') === name) !== self) return;
    this.#toggle(actor);
  }

  bump(actor: Actor): void {
    const { keys, speaker, members } = this.#team;
    const self = this.#self;
    const { state } = members[0];
    if (state[OPENED] || !(keys || speaker)) return;
    const missing = keys & ~(actor.keys ?? 0);
    if (keys && !missing) {
      self.emit('unlocked', actor, { text: keyName(keys) });
      return this.#open(actor);
    }
    if (self.tick < state[QUIET_UNTIL]) return;
    state[QUIET_UNTIL] = self.tick + self.ticks(COMPLAINT_PERIOD);
    if (missing) self.emit('locked', actor, { text: keyName(missing) });
    if (speaker) self.emit('message', actor, { text: messageOf(speaker) });
  }

  use(actor: Actor): boolean {
    const { start, members } = this.#team;
    if (start === 'use' || start === 'touch') {
      if (this.#self.flag('toggle')) this.#toggle(actor);
      else this.#open(actor);
      return true;
    }
    const wasOpened = members[0].state[OPENED];
    this.bump(actor);
    return members[0].state[OPENED] !== wasOpened;
  }

  damage(amount: number, actor: Actor | undefined): boolean {
    const { health, members } = this.#team;
    if (health <= 0 || !this.#slider.isAtRest) return false;
    if (wearsOut(members[0], DAMAGE, amount, health)) this.#open(actor);
    return true;
  }

  blocked(actor: Actor): void {
    crush(this.#self, actor, !this.#givesWay);
    if (!this.#givesWay) return this.#slider.hold();
    for (const { behaviour } of this.#team.members) (behaviour as Door).#slider.reverse();
  }

  #toggle(actor: Actor | undefined): void {
    if (!this.#slider.isOut) return this.#open(actor);
    for (const { behaviour } of this.#team.members) (behaviour as Door).#slider.comeBack(actor);
  }

  #open(actor: Actor | undefined): void {
    const { members } = this.#team;
    members[0].state[OPENED] = 1;
    for (let i = 0; i < members.length; i++) {
      const door = members[i];
      const slider = (door.behaviour as Door).#slider;
      if (door.exists && slider.go(actor)) door.fire(actor, { silent: true });
      else slider.stay();
    }
  }
}

const keyName = (keys: number): string => (keys & GOLD ? 'gold' : 'silver');

/** Its own length along a direction, less the lip. */
export function slideAlong(self: EntitySelf, way: EnginePoint): EnginePoint {
  return scaled(way, lengthAlong(self.bounds!, way) - self.number('lip') * UNIT);
}

function travelOf(self: EntitySelf): EnginePoint {
  const axis = self.text('axis').toLowerCase();
  const unit = toEngineSpace([Number(axis === 'x'), Number(axis === 'y'), Number(axis === 'z')]);
  const isAxis = unit.some(Boolean);
  if (axis && !isAxis) self.warn('world/bad-value', `"axis" is not x, y or z; "angle" is used`);
  const way = isAxis ? scaled(unit, 1 / UNIT) : self.direction();
  const distance = self.number('distance');
  return distance ? scaled(way, distance * UNIT) : slideAlong(self, way);
}

/** Along its longer side, so that the leaves of a pair part and neither takes the other's place. */
function towardHinge(self: EntitySelf): EnginePoint {
  const [x, , z] = sizeOf(self.bounds!);
  const axis = x >= z ? 0 : 2;
  const isBefore = self.origin[axis] < middleOf(self.bounds!)[axis];
  return point((i) => (i !== axis ? 0 : isBefore ? -1 : 1));
}

function door(name: string, opens: string, description: string): EntityKind {
  return {
    name,
    description,
    shape: 'brush',
    keys: {
      ...NAMED,
      ...FIRES,
      ...AIMED,
      ...SHOOTABLE,
      ...speed(100, 400),
      ...wait('Seconds that it stays open; -1 for ever.', 3, 2),
      ...crushes(2),
      message: { type: 'text', description: 'Shown to whoever meets it before it has opened.' },
      lip: { type: 'number', default: 8, description: 'How much of it stays in the opening.' },
      axis: { type: 'choice', choices: ['x', 'y', 'z'], description: 'In place of angle.' },
      distance: { type: 'number', description: 'How far it slides, either way, in place of lip.' },
      opens: {
        type: 'choice',
        choices: ['touch', 'use'],
        default: opens,
        description: 'What opens it if it has no name, health or key.',
      },
      team: { type: 'text', description: 'Doors of one team move together.' },
    },
    flags: {
      start_open: { bit: 1, description: 'Rests open, and shuts when set off.' },
      dont_link: {
        bit: 4,
        dialect: 'quake',
        description: 'Is no team with doors that it touches.',
      },
      crusher: { bit: 4, dialect: 'quake3', description: 'Does not turn back when blocked.' },
      gold_key: { bit: 8, dialect: 'quake', description: 'Needs the gold key.' },
      silver_key: { bit: 16, dialect: 'quake', description: 'Needs the silver key.' },
      toggle: { bit: 32, description: 'Stays open until it is set off again.' },
    },
    state: [...SLIDER_STATE, 'damage', 'quietUntil', 'opened'],
    create: (self) => new Door(self, travelOf(self)),
  };
}

export function doorKinds(): EntityKind[] {
  const hinged = door('func_door_rotating', 'touch', 'A hinged door, which here slides aside.');
  return [
    door('func_door', 'touch', 'A sliding door that opens as one comes near.'),
    door('func_door_sliding', 'use', 'A sliding door that the use key opens.'),
    {
      ...hinged,
      flags: { start_open: hinged.flags!.start_open, toggle: hinged.flags!.toggle },
      create(self) {
        self.warn('world/no-rotation', 'movers do not rotate, so it slides aside');
        return new Door(self, slideAlong(self, towardHinge(self)));
      },
    },
  ];
}
