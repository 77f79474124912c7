import { entityValue } from '@zfx/level';
import type { EntityDefinition, KeyDefinition } from '@zfx/world';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { classnameOf, placeableClasses } from '../../actions/entity.js';
import type { EntityItem } from '../../model/index.js';
import { useApp, usePaced, useSettled } from '../app.js';
import { Checkbox, Row, Section, TextField } from '../widgets/fields.js';
import { Icon, IconButton } from '../widgets/icon.js';
import { common, MIXED, type Mixed } from '../widgets/numbers.js';
import { isColorKey, KeyField, NAME_LIST } from './key-field.js';
import { Links } from './sections.js';

const CLASS_LIST = 'entity-classes';
/** More would take long to show, and be no use. */
const MAX_OTHER_KEYS = 100;

/** The selected entities' keys, as their definition has them, and then all others. */
export function EntityInspector({ includesWorld }: { includesWorld: boolean }): JSX.Element | null {
  const { editor } = useApp();
  const entities = usePaced(editor.selectedEntities).filter(({ role }) =>
    role === 'world' ? includesWorld : role !== 'group' && role !== 'layer',
  );
  if (entities.length === 0) return null;

  const ids = entities.map(({ id }) => id);
  const valueOf = (key: string): Mixed<string | undefined> =>
    common(entities, ({ node }) => entityValue(node, key));
  const classname = valueOf('classname') ?? '';
  const definition = classname === MIXED ? undefined : editor.definitionOf(classname);
  const stated = new Set(entities.flatMap(({ node }) => node.properties.map(([key]) => key)));
  const isWorld = entities[0].role === 'world';
  const defined: Readonly<Record<string, KeyDefinition>> = {
    ...(stated.has('origin') && { origin: ORIGIN }),
    ...definition?.keys,
  };
  const others = [...stated].filter(
    (key) => key !== 'classname' && !Object.hasOwn(defined, key) && !key.startsWith('_tb_'),
  );
  const set = (key: string, value: string | undefined): boolean => editor.setKey(key, value, ids);

  return (
    <>
      <section class="section" aria-label="Entity">
        {!isWorld && (
          <Row label="Class">
            <TextField
              label="Class"
              value={classname}
              list={CLASS_LIST}
              onCommit={(text) => set('classname', text)}
            />
          </Row>
        )}
        {classname !== MIXED && !isWorld && (
          <p class="note">{definition?.description ?? 'The game does not know this class.'}</p>
        )}
        {Object.entries(defined).map(([key, keyDefinition]) => (
          <Row
            key={key}
            label={key}
            help={keyDefinition.description}
            class={stated.has(key) ? 'stated' : undefined}
          >
            <KeyField
              name={key}
              definition={keyDefinition}
              value={valueOf(key)}
              onChange={(value) => set(key, value)}
            />
          </Row>
        ))}
        {entities.length === 1 && entities[0].role !== 'door' && !isWorld && <Links id={ids[0]} />}
      </section>
      {definition?.flags && <Flags entities={entities} flags={definition.flags} />}
      <Section title="Other keys">
        {others.slice(0, MAX_OTHER_KEYS).map((key) => (
          <div class="pair" key={key}>
            <TextField
              label={`Name of key ${key}`}
              value={key}
              onCommit={(to) => editor.renameKey(key, to, ids)}
            />
            <div class="row-fields">
              <KeyField
                name={key}
                definition={{ type: isColorKey(key) ? 'vector' : 'text', description: '' }}
                value={valueOf(key)}
                keepsEmpty
                onChange={(value) => set(key, value)}
              />
            </div>
            <IconButton icon="close" label={`Remove ${key}`} onClick={() => set(key, undefined)} />
          </div>
        ))}
        {others.length > MAX_OTHER_KEYS && (
          <p class="note">And {others.length - MAX_OTHER_KEYS} more.</p>
        )}
        <NewKey onAdd={set} />
      </Section>
      <Suggestions />
    </>
  );
}

const ORIGIN = { type: 'vector', description: 'Where it is.' } as const;

function Flags(props: {
  entities: readonly EntityItem[];
  flags: NonNullable<EntityDefinition['flags']>;
}): JSX.Element {
  const { editor } = useApp();
  const { entities, flags } = props;
  const ids = entities.map(({ id }) => id);
  return (
    <Section title="Flags">
      <div class="flags">
        {Object.entries(flags).map(([name, { bit, description, dialect }]) => (
          <Checkbox
            key={name}
            label={name.replaceAll('_', ' ')}
            help={`${description} Bit ${bit}${dialect ? `, in ${dialect === 'quake' ? 'Quake' : 'Quake 3'} maps` : ''}.`}
            checked={common(
              entities,
              ({ node }) => (Number(entityValue(node, 'spawnflags')) & bit) !== 0,
            )}
            onChange={(isOn) => editor.setFlag(bit, isOn, ids)}
          />
        ))}
      </div>
    </Section>
  );
}

function NewKey({ onAdd }: { onAdd: (key: string, value: string) => boolean }): JSX.Element {
  const [key, value] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const name = key.current!.value.trim();
    if (name === '' || onAdd(name, value.current!.value)) {
      if (name !== '') (event.currentTarget as HTMLFormElement).reset();
      key.current!.focus();
    }
  };
  return (
    <form class="pair" onSubmit={onSubmit}>
      <input ref={key} aria-label="New key" placeholder="New key" spellcheck={false} />
      <input ref={value} aria-label="New value" placeholder="Value" spellcheck={false} />
      <button class="plain" aria-label="Add key" data-tip="Add key">
        <Icon name="plus" />
      </button>
    </form>
  );
}

function Suggestions(): JSX.Element {
  const { editor } = useApp();
  const names = useSettled(
    () => {
      const all = editor.document
        .peek()
        .entities.flatMap((each) => entityValue(each, 'targetname') ?? []);
      return [...new Set(all)].sort();
    },
    [],
    String,
  );
  const list = (id: string, values: readonly string[]): JSX.Element => (
    <datalist id={id}>
      {values.map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
  return (
    <>
      {list(NAME_LIST, names)}
      {list(CLASS_LIST, placeableClasses(editor).map(classnameOf))}
    </>
  );
}
