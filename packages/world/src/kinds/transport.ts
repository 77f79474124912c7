import type { EnginePoint } from '@zfx/level';
import { vec3, type ReadonlyVec3 } from '@zfx/zfx3d';
import { actorsMeet, launch, teleport } from '../actors.js';
import { middleOf, point, scaled, UNIT } from '../boxes.js';
import type { EntityBehaviour, EntityKind, EntitySelf } from '../kind.js';
import type { Actor } from '../types.js';
import { AIMED, FIRES, NAMED, speed } from './keys.js';
import { feetOf } from './slider.js';

/** Map units from a destination's origin up to the feet. Each game's makers allow for its own. */
const ARRIVAL_HEIGHT = { quake: 3, quake3: -23 };
/** Map units a second at which one comes out. */
const EXIT_SPEED = { quake: 300, quake3: 400 };
/** Seconds for which a named Quake teleporter works after it is set off. */
const ARMED_TIME = 0.2;

/** Quake's push is ten times its `speed`, and no faster along any axis than the game allows. */
const PUSH_SCALE = 10;
const MAX_PUSH = 2000 * UNIT;
/** Metres a second. A smaller change is only a pad keeping hold of someone, and makes no sound. */
const AUDIBLE_PUSH = 4;

function arrivalAt({ classname, origin, dialect }: EntitySelf): EnginePoint {
  const isQuakes = dialect === 'quake' && !/^(?:misc|target)_/.test(classname);
  const height = ARRIVAL_HEIGHT[isQuakes ? 'quake' : 'quake3'];
  return [origin[0], origin[1] + height * UNIT, origin[2]];
}

function createSender(
  self: EntitySelf,
): ((actor: Actor, others: readonly Actor[]) => void) | undefined {
  const places = self.targets.filter(({ bounds }) => !bounds);
  const exits = (self.dialect === 'quake' ? places.slice(0, 1) : places).map((exit) => {
    const way = exit.direction();
    // Rounded, as engines differ in the last bit.
    const yaw = Math.fround(Math.atan2(0 - way[0], 0 - way[2]));
    return {
      position: arrivalAt(exit),
      yaw,
      velocity: scaled(way, EXIT_SPEED[self.dialect] * UNIT),
    };
  });
  if (exits.length === 0) return undefined;
  return (actor, others) => {
    const { position, yaw, velocity } = exits[Math.floor(self.random() * exits.length)];
    const from = feetOf(actor);
    teleport(actor, position, yaw, velocity);
    self.emit('teleport', actor, { position: feetOf(actor), from, yaw });
    for (const other of others) {
      if (other.id === actor.id || other.state.mode === 'noclip' || !actorsMeet(actor, other))
        continue;
      self.emit('telefrag', other, { position: feetOf(other), by: actor.id });
    }
  };
}

function destinationOf(self: EntitySelf): EnginePoint | undefined {
  const exit = self.targets.find(({ bounds }) => !bounds);
  return exit && arrivalAt(exit);
}

function createTeleporter(self: EntitySelf): EntityBehaviour | undefined {
  if (self.flag('spectators')) return undefined;
  const send = createSender(self);
  if (!send) {
    if (!self.text('target')) self.warn('world/missing-target', 'it has no target to lead to');
    return undefined;
  }
  const mustBeArmed = self.dialect === 'quake' && self.text('targetname') !== '';
  const start = mustBeArmed ? 'trigger' : 'touch';
  return {
    route: { role: 'teleporter', start, field: self.bounds, destination: destinationOf(self) },
    field: 'shape',
    touch(actor, others) {
      if (mustBeArmed && self.tick >= self.state[0]) return;
      send(actor, others);
      self.fire(actor);
    },
    activate: () => mustBeArmed && (self.state[0] = self.tick + self.ticks(ARMED_TIME)),
  };
}

function createPad(self: EntitySelf): EntityBehaviour | undefined {
  const from = self.bounds ? middleOf(self.bounds) : self.origin;
  const aim = self.targets.find(({ bounds }) => !bounds)?.origin;
  if (!aim && self.text('target')) return undefined;
  const reach = aim && point((i) => aim[i] - from[i]);
  if (reach && reach[1] <= 0) {
    self.warn(
      'world/low-target',
      'its target, the top of the arc, is not above it; it does nothing',
    );
    return undefined;
  }
  const push = scaled(
    self.direction(),
    self.number('speed') * UNIT * (self.bounds ? PUSH_SCALE : 1),
  );
  const velocity = point((i) => Math.max(-MAX_PUSH, Math.min(MAX_PUSH, push[i])));
  const send = (actor: Actor | undefined): void => {
    if (!actor) return;
    if (reach) aimArc(velocity, reach, actor);
    if (vec3.distance(actor.state.velocity, velocity) > AUDIBLE_PUSH) self.emit('launch', actor);
    launch(actor, velocity);
    if (self.flag('once')) self.remove();
  };
  if (!self.bounds) return { activate: send };
  const route = { role: 'pad', start: 'touch', field: self.bounds, destination: aim } as const;
  return { route, field: 'shape', touch: send };
}

/** The velocity that has its highest point so far away, under the actor's own gravity. */
function aimArc(out: EnginePoint, reach: ReadonlyVec3, { tuning: { gravity } }: Actor): void {
  const seconds = Math.sqrt((2 * reach[1]) / (gravity || 1));
  out[0] = reach[0] / seconds;
  out[1] = (2 * reach[1]) / seconds;
  out[2] = reach[2] / seconds;
}

export function transportKinds(): EntityKind[] {
  const exit = {
    description: 'Where a teleporter leads.',
    shape: 'point',
    keys: { ...NAMED, ...AIMED },
  } as const;
  const padKeys = {
    ...NAMED,
    ...AIMED,
    ...speed(1000),
    target: { ...FIRES.target, description: 'The top of the arc, in place of angle and speed.' },
  };
  return [
    { ...exit, name: 'info_teleport_destination' },
    { ...exit, name: 'misc_teleporter_dest' },
    {
      name: 'trigger_teleport',
      description: 'Sends whoever enters it to its target.',
      shape: 'brush',
      keys: { ...NAMED, ...FIRES, target: { ...FIRES.target, description: 'The destination.' } },
      flags: { spectators: { bit: 1, dialect: 'quake3', description: 'Is not for players.' } },
      state: ['armedUntil'],
      create: createTeleporter,
    },
    {
      ...exit,
      name: 'target_teleporter',
      description: 'Sends whoever set it off to its target. Without one, it is a destination.',
      keys: { ...exit.keys, target: FIRES.target },
      create(self) {
        const send = createSender(self);
        return send && { activate: (actor) => actor && send(actor, self.actors) };
      },
    },
    {
      name: 'trigger_push',
      description: 'A jump pad, or a wind that blows at ten times its speed.',
      shape: 'brush',
      keys: padKeys,
      flags: { once: { bit: 1, dialect: 'quake', description: 'Works only once.' } },
      create: createPad,
    },
    {
      name: 'target_push',
      description: 'Launches whoever set it off.',
      shape: 'point',
      keys: padKeys,
      create: createPad,
    },
  ];
}
