import type { EnginePoint } from '@zfx/level';
import { entityKinds } from '@zfx/world';
import type { Actor, EntityBehaviour, EntityKind, EntitySelf, KeyDefinition } from '@zfx/world';
import type { PlayerState } from '../types.js';
import { giveItem, itemClasses, ITEMS, needsItem, type ItemClass } from './items.js';
import type { Pickup } from './types.js';

/** Metres that an item may fall to find its floor, as in Quake. */
export const MAX_DROP = 8;
/** Metres from an item's foot within which a box takes it: to each side, and upward. */
const REACH = 0.55;
const HEIGHT = 1.2;
/** Half of one of Quake's boxes. */
const BOX_CORNER = 0.5;
/** Seconds before an overdrive first appears, so that no spawn point owns it. */
const FIRST_OVERDRIVE = 30;
const MAX_AMOUNT = 200;

/** A pickup before it has fallen into place. */
export interface PlacedItem extends Pickup {
  readonly hangs: boolean;
}

const NAME: KeyDefinition = { type: 'name', description: 'What others call it by.' };
const ANGLE: KeyDefinition = { type: 'angle', description: 'The way that it faces.' };

/** Every class that the game knows, those of @zfx/world included, as an editor shows them. */
export function deathmatchKinds(): EntityKind[] {
  const kinds = [...entityKinds(), ...gameKinds([])];
  return [...new Map(kinds.map((kind) => [kind.name, kind])).values()];
}

/** @param items Receives each item as the world creates it. */
export function gameKinds(items: PlacedItem[]): EntityKind[] {
  const builtIn = entityKinds();
  const extend = (name: string, keys: Record<string, KeyDefinition>): EntityKind => {
    const kind = builtIn.find((each) => each.name === name)!;
    return { ...kind, keys: { ...kind.keys, ...keys } };
  };
  const choice = (choices: string[], description: string): KeyDefinition => {
    return { type: 'choice', choices, default: choices[0], description };
  };
  const mark = (name: string, description: string, keys = {}): EntityKind => {
    return { name, description, shape: 'point', keys: { angle: ANGLE, ...keys } };
  };
  const view = 'Where the end screen looks from.';
  const aim = {
    mangle: { type: 'vector', description: 'Pitch (down), yaw and roll, in place of angle.' },
    target: { type: 'target', description: 'What it looks at, in place of either.' },
  };
  return [
    ...itemClasses().map((itemClass) => itemKind(itemClass, items)),
    extend('info_player_deathmatch', {
      team: choice(['0', '1', '2'], 'In team mode, only for Ember (1) or Aurora (2).'),
    }),
    extend('light*', {
      dynamic: choice(['0', '1'], 'With 1 it is drawn for each pixel, and not baked.'),
      shadows: choice(['0', '1'], 'With 1, players and props cast shadows from it.'),
    }),
    mark('info_intermission', view, aim),
    mark('info_player_intermission', view, aim),
    mark('misc_brazier', 'A brazier with its fire. It stops nothing.'),
    mark('misc_crystal', 'A glowing crystal. It stops nothing.'),
    {
      name: 'misc_snow',
      description: 'Open air, where snow falls.',
      shape: 'either',
      keys: {
        size: {
          type: 'vector',
          description: 'For a point, the box about it. Default 512 each way.',
        },
      },
    },
  ];
}

function itemKind(itemClass: ItemClass, items: PlacedItem[]): EntityKind {
  const { name, item, amount } = itemClass;
  const { wait, description } = ITEMS[item];
  return {
    name,
    description,
    shape: 'point',
    keys: {
      amount: { type: 'number', default: amount, min: 1, description: 'Points, cells or seconds.' },
      wait: {
        type: 'number',
        default: wait,
        description: 'Seconds until it is back; -1 for never.',
      },
      targetname: NAME,
      target: { type: 'target', description: 'What taking it sets off.' },
    },
    flags: {
      suspended: { bit: 1, dialect: 'quake3', description: 'Hangs in the air.' },
      ...(name === 'item_health' && {
        mega: { bit: 2, dialect: 'quake', description: 'Is a large ember.' },
      }),
    },
    state: ['backAt'],
    create(entity) {
      const placed = placeItem(entity, itemClass);
      items.push(placed);
      return itemBehaviour(entity, placed);
    },
  };
}

function placeItem(entity: EntitySelf, { item, isBox }: ItemClass): PlacedItem {
  const isMega = entity.flag('mega');
  const corner = isBox && entity.dialect === 'quake' ? BOX_CORNER : 0;
  const [x, y, z] = entity.origin;
  const wait = isMega ? ITEMS['ember-large'].wait : entity.number('wait');
  return {
    entity: entity.index,
    item: isMega ? 'ember-large' : item,
    amount: isMega ? 100 : Math.min(MAX_AMOUNT, Math.round(entity.number('amount'))),
    position: [x + corner, y, z - corner],
    wait: wait < 0 ? Infinity : wait || ITEMS[item].wait,
    hangs: entity.flag('suspended'),
  };
}

function itemBehaviour(entity: EntitySelf, pickup: Pickup): EntityBehaviour {
  const { item, amount, position, wait } = pickup;
  const { state } = entity;
  if (item === 'overdrive') state[0] = entity.ticks(FIRST_OVERDRIVE);
  const corner = (side: number, up: number): EnginePoint => {
    return [position[0] + side, position[1] + up, position[2] + side];
  };
  return {
    // It falls once the world is made, so the field covers all the way down.
    field: { min: corner(-REACH, -MAX_DROP), max: corner(REACH, 2 * HEIGHT) },
    isOn: () => entity.tick >= state[0],
    touch(actor) {
      const player = playerOf(actor);
      if (entity.tick < state[0] || player?.status !== 'active') return;
      const above = player.position[1] - position[1];
      if (above > HEIGHT || above < -actor.tuning.height || !needsItem(player, item)) return;
      giveItem(player, item, amount, entity.tick);
      state[0] = entity.tick + entity.ticks(wait);
      entity.emit('pickup', actor, { position });
      entity.fire(actor);
      if (wait === Infinity) entity.remove();
    },
  };
}

/** A world may also hold mere walkers, as when a route is tried out. */
function playerOf({ state }: Actor): PlayerState | undefined {
  return 'energy' in state ? (state as PlayerState) : undefined;
}
