import { checkedName, MAX_VALUES, NUMBER, parsePhrase } from './entries.js';
import { refuse, signatureOf, typeNamed } from './entries.js';
import type { Contents, Entry, Message, Role, ValueType } from './entries.js';
import type { Vocabulary, VocabularyData } from './types.js';

/**
 * Starts a list of what plans can ask and do.
 * @param name What the plans say in their `for` line.
 */
export function createVocabulary<Self>(name: string): Vocabulary<Self> {
  const empty = { name: checkedName(name), kinds: new Map(), entries: [], messages: new Map() };
  return new Words(empty) as unknown as Vocabulary<Self>;
}

export function contentsOf(vocabulary: object): Contents {
  return (vocabulary as Partial<Words>).contents ?? refuse('this is not from createVocabulary');
}

/** A `Vocabulary` without its static types. */
export class Words {
  constructor(readonly contents: Contents) {}

  get name(): string {
    return this.contents.name;
  }

  kind(written: string, members: readonly string[]): Words {
    const name = checkedName(written);
    if (['number', 'flag', 'text'].includes(name)) refuse(`"${name}" is a type already`);
    if (members.length === 0) refuse(`the kind "${name}" has no members`);
    const indices = new Map(members.map((member, index) => [checkedName(member), index]));
    if (indices.size < members.length) refuse(`the kind "${name}" has a member twice`);
    members.forEach((member, index) => indices.set(member, index));
    return this.#with([{ name, members: [...members], indices }], [], []);
  }

  fact(phrase: string, type: string, run: Entry['run']): Words {
    return this.#entry('fact', phrase, run, { result: typeNamed(this.contents, type) });
  }

  action(phrase: string, run: Entry['run']): Words {
    return this.#entry('action', phrase, run);
  }

  activity(phrase: string, run: Entry['run'], { blends = false } = {}): Words {
    return this.#entry('activity', phrase, run, { blends });
  }

  audience(name: string, run: Entry['run']): Words {
    return this.#entry('audience', checkedName(name), run);
  }

  decision(name: string, run: Entry['run']): Words {
    return this.#entry('decision', checkedName(name), run);
  }

  message(name: string, types: Record<string, string> = {}): Words {
    const details = Object.entries(types).map(([detail, type]) => ({
      name: checkedName(detail) && detail,
      type: typeNamed(this.contents, type),
    }));
    if (details.length > MAX_VALUES) refuse(`"${name}" has more than ${MAX_VALUES} details`);
    return this.#with([], [], [{ name: checkedName(name), details }]);
  }

  include(library: object): Words {
    const { kinds, entries, messages } = contentsOf(library);
    return this.#with(kinds.values(), entries, messages.values());
  }

  toJSON(): VocabularyData {
    const { name, kinds, entries, messages } = this.contents;
    const of = (role: Role): Entry[] => entries.filter((entry) => entry.role === role);
    const phrases = (role: Role): string[] => of(role).map(({ phrase }) => phrase);
    const typesOf = ({ details }: Message): Record<string, string> =>
      Object.fromEntries(details.map((detail) => [detail.name, detail.type.name]));
    return {
      format: 'zfx-vocabulary',
      version: 1,
      name,
      kinds: Object.fromEntries([...kinds].map(([kind, { members = [] }]) => [kind, members])),
      facts: Object.fromEntries(of('fact').map(({ phrase, result }) => [phrase, result.name])),
      actions: phrases('action'),
      activities: Object.fromEntries(
        of('activity').map(({ phrase, blends }) => [phrase, { blends }]),
      ),
      messages: Object.fromEntries([...messages].map(([key, value]) => [key, typesOf(value)])),
      audiences: phrases('audience'),
      decisions: phrases('decision'),
    };
  }

  #entry(role: Role, phrase: string, run: Entry['run'], more?: Partial<Entry>): Words {
    if (typeof run !== 'function') refuse(`the ${role} "${phrase}" needs a function`);
    const parts = parsePhrase(this.contents, role, phrase);
    const slots = parts.filter((part) => typeof part !== 'string');
    const entry = { role, phrase, parts, slots, result: NUMBER, blends: false, run, ...more };
    return this.#with([], [entry], []);
  }

  #with(kinds: Iterable<ValueType>, entries: readonly Entry[], messages: Iterable<Message>): Words {
    const own = this.contents;
    const nameOf = ({ name }: { name: string }): string => name;
    return new Words({
      name: own.name,
      kinds: joined(own.kinds.values(), kinds, nameOf),
      entries: [...joined(own.entries, entries, signatureOf).values()],
      messages: joined(own.messages.values(), messages, nameOf),
    });
  }
}

/** Two libraries may both include a third, so the very same item can come twice. */
function joined<Item>(
  old: Iterable<Item>,
  added: Iterable<Item>,
  keyOf: (item: Item) => string,
): Map<string, Item> {
  const all = new Map<string, Item>();
  for (const item of [...old, ...added]) {
    const key = keyOf(item);
    if ((all.get(key) ?? item) !== item) refuse(`"${key}" is in the vocabulary twice`);
    all.set(key, item);
  }
  return all;
}
