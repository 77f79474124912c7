import type { LevelBounds } from '@zfx/level';
import { grown, joined, meet, point, sizeOf, UNIT } from '../boxes.js';
import type { EntitySelf } from '../kind.js';
import type { EntityRoute } from '../types.js';

/** Map units around a Quake door within which it opens, and before and behind a Quake 3 door. */
const FIELD = { sideways: 60, upward: 8, quake3: 120 };
/** Metres. Leaves that meet on a slant may be rounded this far apart. */
const TOUCHING = 1e-3;

export const SILVER = 1;
export const GOLD = 2;

/** Doors that move together. What one of them needs, all need. */
export interface Team {
  readonly members: readonly EntitySelf[];
  readonly start: EntityRoute['start'];
  readonly field: LevelBounds | undefined;
  readonly health: number;
  readonly keys: number;
  /** The one whose `message` is shown. */
  readonly speaker: EntitySelf | undefined;
}

export function gatherTeam(first: EntitySelf): Team {
  const members = findMembers(first);
  const health = members.reduce((most, door) => Math.max(most, door.number('health')), 0);
  const needs = (flag: string): boolean => members.some((door) => door.flag(flag));
  const keys = (needs('silver_key') ? SILVER : 0) | (needs('gold_key') ? GOLD : 0);
  let start: Team['start'] = members.some((door) => door.text('opens') === 'use') ? 'use' : 'touch';
  if (members.some((door) => door.text('targetname'))) start = 'trigger';
  if (health > 0) start = 'shot';
  if (keys) start = 'key';
  const field = start === 'touch' ? fieldAround(members) : undefined;
  return { members, start, field, health, keys, speaker: members.find((it) => it.text('message')) };
}

function findMembers(first: EntitySelf): EntitySelf[] {
  const others = first.all.filter(
    (it) => it.index > first.index && it.kind === first.kind && it.bounds && !it.excluded,
  );
  const name = first.text('team');
  if (name) return [first, ...others.filter((door) => door.text('team') === name)];
  if (first.dialect === 'quake3' || first.flag('dont_link')) return [first];
  const left = new Set(others.filter((door) => !door.flag('dont_link') && !door.text('team')));
  const members = [first];
  for (const member of members) {
    const around = grown(member.bounds!, [TOUCHING, TOUCHING, TOUCHING]);
    for (const door of left)
      if (meet(around, door.bounds!) && left.delete(door)) members.push(door);
  }
  return members;
}

function fieldAround(members: readonly EntitySelf[]): LevelBounds {
  const box = joined(members.map(({ bounds }) => bounds!));
  const size = sizeOf(box);
  const thinnest = size.indexOf(Math.min(...size));
  const reach = point((axis) => {
    if (members[0].dialect === 'quake3') return axis === thinnest ? FIELD.quake3 * UNIT : 0;
    return (axis === 1 ? FIELD.upward : FIELD.sideways) * UNIT;
  });
  return grown(box, reach);
}
