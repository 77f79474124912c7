import {
  badSchema,
  badValue,
  checkWhole,
  within,
  type Field,
  type Fields,
  type FlatForm,
  type Values,
} from './types.js';

const MAX_ARRAY_LENGTH = 65536;

type Indexed<T> = { [index: number]: T; readonly length: number };

/** Exactly `length` items, in a plain array or in what `create` makes, such as a typed array. */
export function array<T>(item: Field<T>, length: number): Field<T[]>;
export function array<T, A extends Indexed<T>>(
  item: Field<T>,
  length: number,
  create: () => A,
): Field<A>;
export function array<T>(
  item: Field<T>,
  length: number,
  create = (): Indexed<T> => [],
): Field<Indexed<T>> {
  checkWhole('length', length, 0, MAX_ARRAY_LENGTH);
  return {
    signature: `array(${item.signature},${length})`,
    maxBits: length * item.maxBits,
    create() {
      const items = create();
      for (let i = 0; i < length; i++) items[i] = item.create();
      return items;
    },
    write(writer, value) {
      if (value?.length !== length) throw badValue(value, `an array of ${length}`);
      for (let i = 0; i < length; i++) item.write(writer, value[i]);
    },
    read(reader, old) {
      for (let i = 0; i < length; i++) old[i] = item.read(reader, old[i]);
      return old;
    },
    flat: item.flat && flatArray(item.flat, length),
  };
}

function flatArray<T>(item: FlatForm<T>, length: number): FlatForm<Indexed<T>> {
  const size = length * item.size;
  const runs =
    item.size === 1
      ? [{ scale: item.runs[0].scale, size }]
      : Array.from({ length }, () => item.runs).flat();
  // Numbers are copied here, since one that is passed to a call is boxed on the heap.
  if (item.isNumber) {
    return {
      size,
      runs,
      gather(out, at, value) {
        for (let i = 0; i < length; i++) out[at + i] = value[i] as number;
      },
      scatter(numbers, at, old) {
        for (let i = 0; i < length; i++) old[i] = numbers[at + i] as T;
        return old;
      },
    };
  }
  return {
    size,
    runs,
    gather(out, at, value) {
      for (let i = 0; i < length; i++) item.gather(out, at + i * item.size, value[i]);
    },
    scatter(numbers, at, old) {
      for (let i = 0; i < length; i++) old[i] = item.scatter(numbers, at + i * item.size, old[i]);
      return old;
    },
  };
}

/** An object with these fields. */
export function struct<F extends Fields>(fields: F): Field<Values<F>> {
  const names = Object.keys(fields);
  const members = Object.values(fields);
  for (const [i, member] of members.entries()) {
    if (typeof member?.signature !== 'string' || names[i] === '__proto__') {
      throw badSchema(`${names[i]} is not a field: make one by a call such as field.bool()`);
    }
  }
  const made: Field<Record<string, unknown>> = {
    signature: `{${names.map((name, i) => `${name}:${members[i].signature}`).join()}}`,
    maxBits: members.reduce((sum, member) => sum + member.maxBits, 0),
    create: () => Object.fromEntries(names.map((name, i) => [name, members[i].create()])),
    write(writer, value) {
      if (typeof value !== 'object' || value === null) throw badValue(value, 'an object');
      let i = 0;
      try {
        for (; i < names.length; i++) members[i].write(writer, value[names[i]]);
      } catch (error) {
        throw within(names[i], error);
      }
    },
    read(reader, old) {
      let i = 0;
      try {
        for (; i < names.length; i++) old[names[i]] = members[i].read(reader, old[names[i]]);
      } catch (error) {
        throw within(names[i], error);
      }
      return old;
    },
    flat: flatStruct(names, members),
  };
  return made as Field<Values<F>>;
}

function flatStruct(
  names: string[],
  members: Field<unknown>[],
): FlatForm<Record<string, unknown>> | undefined {
  const forms = members.flatMap((member) => member.flat ?? []);
  if (forms.length < members.length) return undefined;
  return {
    size: forms.reduce((sum, form) => sum + form.size, 0),
    runs: forms.flatMap((form) => form.runs),
    // One piece of code serves every struct, so a look-up by name is slow. Inside `for…in` the
    // engine reads by position instead. Objects with another order take the second loop.
    gather(out, at, value) {
      let i = 0;
      for (const name in value) {
        if (name !== names[i]) break;
        const member = value[name];
        if (forms[i].isNumber) out[at] = member as number;
        else if (typeof member === 'boolean') out[at] = member ? 1 : 0;
        else forms[i].gather(out, at, member);
        at += forms[i++].size;
      }
      for (; i < forms.length; at += forms[i++].size) forms[i].gather(out, at, value[names[i]]);
    },
    scatter(numbers, at, old) {
      let i = 0;
      for (const name in old) {
        if (name !== names[i]) break;
        const before = old[name];
        if (forms[i].isNumber) {
          if (!Object.is(before, numbers[at])) old[name] = numbers[at];
        } else if (typeof before !== 'boolean' || before !== (numbers[at] !== 0)) {
          const after = forms[i].scatter(numbers, at, before);
          if (!Object.is(after, before)) old[name] = after;
        }
        at += forms[i++].size;
      }
      for (; i < forms.length; at += forms[i++].size) {
        old[names[i]] = forms[i].scatter(numbers, at, old[names[i]]);
      }
      return old;
    },
  };
}
