import type { EntityDefinition } from '@zfx/world';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { classnameOf, placeableClasses } from '../../actions/entity.js';
import { needsOf } from '../../actions/needs.js';
import { search } from '../../actions/search.js';
import { useApp } from '../app.js';
import { draggable } from '../input/drops.js';
import { ActionButton } from '../widgets/action-button.js';
import { Choice, SearchField } from '../widgets/fields.js';
import { Icon } from '../widgets/icon.js';
import type { IconName } from '../widgets/icons.js';
import { VirtualList } from '../widgets/virtual-list.js';

function iconFor({ name, shape }: EntityDefinition): IconName {
  if (name.startsWith('light')) return 'light';
  if (name.startsWith('info_player')) return 'spawn';
  if (name.startsWith('func_door')) return 'door';
  return shape === 'brush' ? 'box' : 'entity';
}

export function EntityBrowser(): JSX.Element {
  const { editor, actions, tools } = useApp();
  const [query, setQuery] = useState('');
  const [shape, setShape] = useState('any');
  const [marked, mark] = useState<EntityDefinition>();
  const shown = useMemo(() => {
    const all = placeableClasses(editor).filter(
      (each) => shape === 'any' || each.shape === shape || each.shape === 'either',
    );
    return search(all, query, classnameOf, ({ description }) => description);
  }, [query, shape]);

  const use = (definition: EntityDefinition | undefined): void => {
    if (!definition) return;
    mark(definition);
    const makes =
      definition.shape === 'brush' || (definition.shape === 'either' && !needsOf(editor).shapes());
    actions.run(`entity.${makes ? 'make' : 'place'}.${classnameOf(definition)}`);
  };
  const placing = editor.tool.value === 'entity' ? tools.entityClass.value : undefined;
  const active = marked ? shown.indexOf(marked) : -1;
  return (
    <>
      <div class="panel-bar">
        <SearchField
          label="Search entities"
          value={query}
          onInput={setQuery}
          onEnter={() => use(shown[0])}
        />
        <Choice
          label="Kind of entity"
          value={shape}
          choices={[
            ['any', 'All'],
            ['point', 'To place'],
            ['brush', 'Of brushes'],
          ]}
          onChange={setShape}
        />
        <ActionButton id="file.importModel" />
      </div>
      {shown.length === 0 && <p class="empty">No class matches.</p>}
      <VirtualList
        label="Entity classes"
        role="listbox"
        count={shown.length}
        rowHeight={38}
        active={active}
        onMove={(index) => mark(shown[index])}
        onKey={({ key }) => key === 'Enter' && (use(marked), true)}
        render={(index, id) => {
          const definition = shown[index];
          const name = classnameOf(definition);
          const isPoint = definition.shape !== 'brush';
          const how = isPoint
            ? 'Click it and then a view, or drag it in.'
            : 'Select shapes, then click it.';
          return (
            <div
              key={name}
              id={id}
              class={index === active ? 'entry marked' : 'entry'}
              role="option"
              aria-label={name}
              aria-selected={name === placing}
              data-tip={name}
              data-help={`${definition.description} ${how}`}
              {...(isPoint && draggable('entity', name))}
              onClick={() => use(definition)}
            >
              <Icon name={iconFor(definition)} />
              <div>
                <span>{name}</span>
                <small>{definition.description}</small>
              </div>
            </div>
          );
        }}
      />
    </>
  );
}
