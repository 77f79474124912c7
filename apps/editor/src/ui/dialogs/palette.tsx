import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Action } from '../../actions/registry.js';
import { search } from '../../actions/search.js';
import { useApp } from '../app.js';
import { Keys } from '../widgets/action-button.js';
import { Icon } from '../widgets/icon.js';
import { Modal } from './modal.js';

const MAX_SHOWN = 60;
const MAX_RECENT = 8;

export function Palette({ onClose }: { onClose: () => void }): JSX.Element {
  const { actions, shell } = useApp();
  const [query, setQuery] = useState('');
  const [at, setAt] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const all = useMemo(() => {
    const recent = shell.recentActions.map((id) => actions.get(id));
    return [...new Set([...recent, ...actions.all])].filter(({ id }) => id !== 'help.palette');
  }, []);
  const find = (text: string): readonly Action[] =>
    search(
      all,
      text,
      ({ title }) => title,
      ({ help = '' }) => help,
    ).slice(0, MAX_SHOWN);
  const found = find(query);
  useEffect(() => {
    list.current!.children[at]?.scrollIntoView({ block: 'nearest' });
  }, [at, query]);

  const run = (action: Action | undefined): void => {
    if (!action) return;
    onClose();
    shell.recentActions = [...new Set([action.id, ...shell.recentActions])].slice(0, MAX_RECENT);
    actions.run(action.id);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) setAt((at + by + found.length) % (found.length || 1));
    else if (event.key === 'Enter' && !event.isComposing) run(found[at]);
    else return;
    event.preventDefault();
  };
  return (
    <Modal title="Find a command" class="palette" onCancel={onClose}>
      <span class="search">
        <Icon name="search" />
        <input
          role="combobox"
          aria-label="Command"
          aria-expanded="true"
          aria-controls="commands"
          aria-activedescendant={found[at] && `command-${at}`}
          placeholder="Type a command"
          autocomplete="off"
          spellcheck={false}
          onInput={({ currentTarget }) => {
            setQuery(currentTarget.value);
            setAt(0);
          }}
          onKeyDown={onKeyDown}
        />
      </span>
      <div ref={list} id="commands" role="listbox" aria-label="Commands">
        {found.map((action, index) => {
          const lack = action.lacks?.();
          return (
            <div
              key={action.id}
              id={`command-${index}`}
              class="item"
              role="option"
              aria-selected={index === at}
              aria-disabled={lack !== undefined}
              onPointerMove={() => setAt(index)}
              onClick={() => run(action)}
            >
              <Icon name={action.checked?.() ? 'check' : action.icon} />
              <span>{action.title}</span>
              <small>{lack ?? action.help}</small>
              <Keys of={action.id} />
            </div>
          );
        })}
      </div>
      {found.length === 0 && <p class="empty">No command matches.</p>}
    </Modal>
  );
}
