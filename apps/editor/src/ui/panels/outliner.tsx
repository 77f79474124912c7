import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Id } from '../../model/index.js';
import { useApp, useSettled } from '../app.js';
import { ActionButton } from '../widgets/action-button.js';
import { SearchField } from '../widgets/fields.js';
import { Icon } from '../widgets/icon.js';
import { VirtualList } from '../widgets/virtual-list.js';
import { outline, revealing, searchOutline, type OutlineRow } from './outline.js';
import { menuFor, renameRow, RowContents } from './outliner-row.js';

const INDENT = 12;

const idsOf = (row: OutlineRow): readonly Id[] =>
  row.kind === 'item' ? [row.id] : row.kind === 'shapes' ? row.ids : [];

export function Outliner(): JSX.Element {
  const app = useApp();
  const { editor, views, shell } = app;
  const [query, setQuery] = useState('');
  const [flipped, setFlipped] = useState<ReadonlySet<string>>(new Set());
  const [activeKey, setActiveKey] = useState('');
  const anchor = useRef('');
  const rows = useSettled(
    () => (query.trim() ? searchOutline(editor, query) : outline(editor, flipped)),
    [query, flipped],
  );
  const active = useMemo(() => rows.findIndex(({ key }) => key === activeKey), [rows, activeKey]);
  const { objects } = editor.selection.value;
  const [first] = objects;
  useEffect(() => {
    // Follows what is picked in the views.
    const row = rows[active];
    const isThere = row?.kind === 'item' ? objects.has(row.id) : row?.kind === 'shapes';
    if (first === undefined || isThere) return;
    const { key: own, flipped: next } = revealing(editor, first, flipped);
    if (next.size !== flipped.size || [...next].some((key) => !flipped.has(key))) setFlipped(next);
    setActiveKey((anchor.current = query.trim() ? String(first) : own));
  }, [first]);

  const flip = ({ key }: OutlineRow): void => {
    const next = new Set(flipped);
    if (!next.delete(key)) next.add(key);
    setFlipped(next);
  };
  const choose = (
    index: number,
    { shiftKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent,
  ): void => {
    const row = rows[index];
    const from = shiftKey ? rows.findIndex(({ key }) => key === anchor.current) : -1;
    setActiveKey(row.key);
    if (from >= 0)
      return editor.select(
        rows.slice(Math.min(from, index), Math.max(from, index) + 1).flatMap(idsOf),
      );
    anchor.current = row.key;
    const ids = idsOf(row).filter((id) => editor.item(id));
    if (ctrlKey || metaKey) editor.select(ids, 'toggle');
    else if (row.kind === 'item' && ids.length > 0 && !editor.hidden.value.has(row.id))
      editor.reveal(ids);
    else if (ids.length > 0) editor.select(ids);
  };
  const activate = (row: OutlineRow): void => {
    if (row.kind === 'heading') flip(row);
    else if (row.kind === 'layer') editor.setCurrentLayer(row.id);
    else if (row.kind === 'sector') {
      editor.setActiveSector(editor.activeSector.value === row.name ? undefined : row.name);
    }
  };
  const onKey = ({ key }: KeyboardEvent): boolean => {
    const row = rows[active];
    if (!row) return false;
    if (key === 'ArrowLeft' || key === 'ArrowRight') {
      if (row.isOpen === (key === 'ArrowLeft')) flip(row);
    } else if (key === 'Enter' && idsOf(row).length > 0) views.frame();
    else if (key === 'Enter') activate(row);
    else return key === 'F2' && renameRow(app, row);
    return true;
  };

  const renderRow = (index: number, id: string): JSX.Element => {
    const row = rows[index];
    const isCurrent =
      (row.kind === 'sector' && row.name === editor.activeSector.value) ||
      (row.kind === 'layer' && row.id === editor.currentLayer.value);
    const isOwn = (event: Event): boolean => !(event.target as Element).closest('button, input');
    return (
      <div
        key={row.key}
        id={id}
        class={`entry branch ${row.kind} ${index === active ? 'marked' : ''}`}
        style={{ paddingLeft: `${2 + row.depth * INDENT}px` }}
        role="treeitem"
        aria-level={row.depth + 1}
        aria-expanded={row.isOpen}
        aria-selected={row.kind === 'item' && objects.has(row.id)}
        aria-current={isCurrent}
        onClick={(event) => {
          if (!isOwn(event)) return;
          choose(index, event);
          if (event.detail < 2) activate(row);
        }}
        onDblClick={(event) =>
          isOwn(event) && (idsOf(row).length > 0 ? views.frame() : renameRow(app, row))
        }
        onContextMenu={(event) => {
          event.preventDefault();
          if (row.kind !== 'item' || !objects.has(row.id)) choose(index, event);
          shell.contextMenu.value = {
            x: event.clientX,
            y: event.clientY,
            entries: menuFor(app, row),
          };
        }}
      >
        <button
          class="plain twisty"
          tabIndex={-1}
          aria-hidden="true"
          onClick={() => row.isOpen !== undefined && flip(row)}
        >
          <Icon name={row.isOpen === undefined ? undefined : row.isOpen ? 'down' : 'right'} />
        </button>
        <RowContents row={row} />
      </div>
    );
  };
  // Read here, so that the list is drawn anew with them.
  void [editor.activeSector.value, editor.currentLayer.value];
  return (
    <>
      <div class="panel-bar">
        <SearchField label="Search the level" value={query} onInput={setQuery} />
        <ActionButton id="sector.add" />
        <ActionButton id="layer.add" />
      </div>
      {rows.length === 0 && <p class="empty">Nothing matches.</p>}
      <VirtualList
        label="Outliner"
        role="tree"
        multiple
        count={rows.length}
        rowHeight={22}
        active={active}
        onMove={choose}
        onKey={onKey}
        render={renderRow}
      />
    </>
  );
}
