import type { EntityBehaviour, EntityKind, EntitySelf } from '../kind.js';
import { AIMED, NAMED } from './keys.js';

function createToggle(self: EntitySelf): EntityBehaviour {
  const startsOn = self.kind?.shape === 'point' && !self.flag('start_off');
  return { activate: () => (self.state[0] ^= 1), isOn: () => startsOn !== (self.state[0] === 1) };
}

function standStill(self: EntitySelf): undefined {
  self.warn('world/no-rotation', 'movers do not rotate, so it stands as it was built');
  return undefined;
}

export function sceneryKinds(): EntityKind[] {
  const brush = (name: string, description: string): EntityKind => {
    return { name, description, shape: 'brush', keys: NAMED };
  };
  const mark = (name: string, description: string): EntityKind => {
    return { name, description, shape: 'point', keys: { ...NAMED, ...AIMED } };
  };
  const still = 'Would rotate, and here stands still.';
  return [
    {
      name: 'worldspawn',
      description: 'The level itself.',
      shape: 'either',
      keys: {
        message: { type: 'text', description: "The level's name." },
        dialect: {
          type: 'choice',
          choices: ['quake', 'quake3'],
          description: "Whose defaults its entities follow. Default: told from the level's items.",
        },
      },
    },
    {
      ...brush('func_wall', 'A wall that can be removed. Setting it off switches its texture.'),
      state: ['switched'],
      onlyIfNamed: true,
      create: createToggle,
    },
    brush('func_static', 'A wall that can be removed.'),
    brush('func_illusionary', 'Is seen, and stops nothing.'),
    brush('func_water', 'Holds liquid brushes.'),
    brush('func_bossgate', 'A wall that the game may remove.'),
    {
      ...brush('func_episodegate', 'Bars a finished episode, so here it is absent.'),
      create: (self) => void self.remove(),
    },
    ...['func_ladder', 'trigger_ladder'].map((name): EntityKind => ({
      ...brush(name, 'A volume in which one can climb.'),
      create: (self) => ({ route: { role: 'ladder', start: 'touch', field: self.bounds } }),
    })),
    { ...brush('func_rotating', still), create: standStill },
    { ...brush('func_pendulum', still), create: standStill },
    {
      name: 'light*',
      description: 'A baked light. With a name, setting it off switches it.',
      shape: 'point',
      keys: {
        ...NAMED,
        light: { type: 'number', default: 300, description: 'Its brightness.' },
        _color: { type: 'vector', description: 'Red, green and blue.' },
        style: { type: 'number', description: 'From 1 to 11: a flicker, pulse or strobe.' },
      },
      flags: { start_off: { bit: 1, description: 'Is dark until it is set off.' } },
      state: ['switched'],
      onlyIfNamed: true,
      create: createToggle,
    },
    mark('info_player_start', 'Where a single player starts.'),
    mark('info_player_deathmatch', 'Where a player of a deathmatch may start.'),
    mark('info_player_coop', 'Where a further player of a co-operative game starts.'),
    mark('info_null', 'A place for a light to aim at.'),
    mark('info_notnull', 'A place to aim at.'),
    mark('target_position', 'A place for a jump pad or a teleporter to aim at.'),
  ];
}
