import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { formatChord } from '../../actions/keys.js';
import { menuBar, type MenuEntry } from '../../actions/menus.js';
import { search } from '../../actions/search.js';
import { useApp, type App } from '../app.js';
import { SearchField } from '../widgets/fields.js';
import { IconButton } from '../widgets/icon.js';
import { Modal } from './modal.js';

type Line = readonly [title: string, ...keys: string[]];

const MOUSE: readonly Line[] = [
  ['Look around, or pan a flat view', 'Right drag'],
  ['Fly', 'Right button + W A S D Q E'],
  ['Pan', 'Middle drag'],
  ['Orbit', 'Alt + right drag'],
  ['Zoom', 'Wheel'],
  ['Add to the selection', 'Ctrl + click'],
  ['Select a face', 'Shift + click'],
  ['Select what is behind', 'Alt + click'],
  ['Move up and down', 'Alt + drag'],
  ['Drag out a copy', 'Ctrl + drag'],
  ['Resize by a side', 'Shift + drag'],
  ['Extrude a side', 'Ctrl + Shift + drag'],
  ['Context menu', 'Right click'],
];

function sectionsOf(app: App): (readonly [string, readonly Line[]])[] {
  const { actions } = app;
  const listed = new Set<string>();
  const linesOf = (entry: MenuEntry): Line[] => {
    if (typeof entry !== 'string')
      return 'entries' in entry ? entry.entries().flatMap(linesOf) : [];
    if (entry === '-' || listed.has(entry)) return [];
    listed.add(entry);
    const { title, keys = [] } = actions.get(entry);
    const shown = keys.slice(0, 2).map((chord) => formatChord(chord, actions.isMac));
    return keys.length > 0 ? [[title.replace(/…$/, ''), ...shown]] : [];
  };
  const mouse = MOUSE.map(([title, keys]): Line => [
    title,
    actions.isMac ? keys.replace('Ctrl', '⌘') : keys,
  ]);
  return [['Mouse', mouse], ...menuBar(app).map((menu) => [menu.title, linesOf(menu)] as const)];
}

export function ShortcutSheet({ onClose }: { onClose: () => void }): JSX.Element {
  const app = useApp();
  const sections = useMemo(() => sectionsOf(app), [app]);
  const [query, setQuery] = useState('');
  return (
    <Modal title="Shortcuts" class="sheet" onCancel={onClose}>
      <header>
        <h2>Shortcuts</h2>
        <SearchField label="Search shortcuts" value={query} onInput={setQuery} />
        <IconButton icon="close" label="Close" onClick={onClose} />
      </header>
      <div class="scroll" tabIndex={0}>
        <div class="columns">
          {sections.map(([name, all]) => {
            const lines = search(all, query, (line) => line.join(' '));
            return (
              lines.length > 0 && (
                <section key={name}>
                  <h3>{name}</h3>
                  {lines.map(([title, ...keys]) => (
                    <div key={title} class="line">
                      <span>{title}</span>
                      {keys.map((key) => (
                        <kbd>{key}</kbd>
                      ))}
                    </div>
                  ))}
                </section>
              )
            );
          })}
        </div>
      </div>
    </Modal>
  );
}
