import { deathmatchKinds } from '@zfx/deathmatch-rules';
import { entityClass, entityValue, type LevelEntity } from '@zfx/level';
import type { EntityDefinition, KeyDefinition } from '@zfx/world';
import { once } from './memory.js';

/** Keys that name other entities in one Quake or another, whatever the class. */
const TARGET_KEY = /^(?:kill|path|combat|death)?target\d*$/;

/** The game does not read these, so does not define them. The compiler does. */
const WORLD_LIGHT_KEYS: Readonly<Record<string, KeyDefinition>> = {
  _sunlight: { type: 'number', default: 0, description: 'A sun that shines in through sky faces.' },
  _sunlight_color: { type: 'vector', description: 'The sun’s colour.' },
  _sun_mangle: {
    type: 'vector',
    default: '0 -90 0',
    description: 'The sun’s yaw, pitch and roll.',
  },
  _sunlight2: { type: 'number', default: 0, description: 'Light from all the sky.' },
  _minlight: { type: 'number', default: 0, description: 'What all darker light is raised to.' },
  _minlight_color: { type: 'vector', description: 'Its colour.' },
};

/** A key as the inspector shows it. */
export interface ShownKey extends KeyDefinition {
  /** What each of `choices` is called, where its value would not tell. */
  readonly labels?: readonly string[];
}

const SWITCH = { type: 'choice', choices: ['0', '1'], default: '0' } as const;

const LIGHT_KEYS: Readonly<Record<string, ShownKey>> = {
  radius: { type: 'number', min: 0, description: 'Where it ends, whatever its brightness.' },
  _flicker: {
    type: 'choice',
    choices: ['0', '1', '2'],
    labels: ['Steady', 'With its sector', 'By itself'],
    default: '0',
    description: 'Flickers at random: in one rhythm with its sector’s other lights, or in its own.',
  },
  dynamic: { ...SWITCH, description: 'Is not baked, but drawn in each frame. It passes walls.' },
  shadows: { ...SWITCH, description: 'If it is dynamic, meshes, doors and players cast shadows.' },
  _shadowsource: {
    ...SWITCH,
    description: 'Gives no light, and only casts the shadows of meshes, doors and players.',
  },
};

/** The game's classes, with what only the compiler reads. */
export function defaultDefinitions(): EntityDefinition[] {
  const more = new Map([
    ['light*', LIGHT_KEYS],
    ['worldspawn', WORLD_LIGHT_KEYS],
  ]);
  const kinds: EntityDefinition[] = deathmatchKinds().map((kind) =>
    more.has(kind.name) ? { ...kind, keys: { ...kind.keys, ...more.get(kind.name) } } : kind,
  );
  if (kinds.some(({ name }) => name.startsWith('func_detail'))) return kinds;
  const description = 'Part of the world that seals and hides nothing, and so compiles faster.';
  return [...kinds, { name: 'func_detail*', description, shape: 'brush' }];
}

export class Definitions {
  readonly all: readonly EntityDefinition[];
  readonly #byName: ReadonlyMap<string, EntityDefinition>;
  readonly #families: readonly (readonly [string, EntityDefinition])[];
  readonly #targets = once((properties: LevelEntity['properties']) => {
    const keys = this.of(entityClass({ properties }))?.keys;
    const targets = new Map<string, string>();
    for (const [key, value] of properties) {
      if (TARGET_KEY.test(key) || keys?.[key]?.type === 'target') targets.set(key, foldName(value));
    }
    return [...targets].filter(([, name]) => name);
  });

  constructor(all: readonly EntityDefinition[]) {
    this.all = all;
    this.#byName = new Map(all.map((definition) => [definition.name.toLowerCase(), definition]));
    this.#families = [...this.#byName].filter(([name]) => name.endsWith('*'));
  }

  of(classname: string): EntityDefinition | undefined {
    const name = classname.trim().toLowerCase();
    return (
      this.#byName.get(name) ??
      this.#families.findLast(([family]) => name.startsWith(family.slice(0, -1)))?.[1]
    );
  }

  keyOf(entity: LevelEntity, key: string): KeyDefinition | undefined {
    const keys = this.of(entityClass(entity))?.keys;
    return keys && Object.hasOwn(keys, key) ? keys[key] : undefined;
  }

  /** The keys by which it names others, each with that name in lower case. */
  targetsOf({ properties }: LevelEntity): readonly (readonly [key: string, name: string])[] {
    return this.#targets(properties);
  }

  /** What is wrong with a value, as the end of a sentence. */
  faultOf(entity: LevelEntity, key: string, value: string): string | undefined {
    const definition = this.keyOf(entity, key);
    const numbers = value.trim().split(/\s+/).map(Number);
    const count = value.trim() && numbers.every(Number.isFinite) ? numbers.length : 0;
    if (key === 'spawnflags') {
      return count === 1 && Number.isInteger(numbers[0]) ? undefined : 'must be a whole number';
    }
    switch (key === 'origin' ? 'vector' : definition?.type) {
      case 'vector':
        return count === 3 ? undefined : 'must be three numbers';
      case 'number':
      case 'angle':
        // Half-Life's lights give a colour with the brightness.
        if (key === 'light' && count >= 3) return undefined;
        if (count !== 1) return 'must be a number';
        return numbers[0] < (definition!.min ?? -Infinity)
          ? `must be at least ${definition!.min}`
          : undefined;
      case 'choice': {
        const { choices = [] } = definition!;
        const isKnown = choices.some((choice) => foldName(choice) === foldName(value));
        return isKnown ? undefined : `must be one of ${choices.join(', ')}`;
      }
      default:
        return undefined;
    }
  }
}

const foldName = (name: string): string => name.trim().toLowerCase();

/** As targets match it; empty if it has none. */
export function nameOf(entity: LevelEntity): string {
  return foldName(entityValue(entity, 'targetname') ?? '');
}
