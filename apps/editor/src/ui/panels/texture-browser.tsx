import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { search } from '../../actions/search.js';
import type { TextureEntry } from '../../textures/index.js';
import { useApp, useSettled } from '../app.js';
import { draggable } from '../input/drops.js';
import { ActionButton } from '../widgets/action-button.js';
import { Choice, SearchField } from '../widgets/fields.js';
import { countOf } from '../widgets/numbers.js';
import { VirtualList } from '../widgets/virtual-list.js';

// No collection's name starts with a space.
const [ALL, IN_USE] = [' all', ' used'];

export function TextureBrowser(): JSX.Element {
  const { editor, textures } = useApp();
  const [query, setQuery] = useState('');
  const [filter, setFilter] = useState(ALL);
  const entries = textures.entries.value;
  const used = useSettled(
    () => {
      const counts = new Map<string, number>();
      for (const [name, count] of editor.usedTextures.peek()) {
        counts.set(name.toLowerCase(), (counts.get(name.toLowerCase()) ?? 0) + count);
      }
      return counts;
    },
    [],
    (counts) => [...counts].join(),
  );
  const collections = useMemo(
    () => [...new Set(entries.map((each) => each.collection))],
    [entries],
  );
  const shown = useMemo(() => {
    const passes = ({ name, collection }: TextureEntry): boolean =>
      filter === ALL || (filter === IN_USE ? used.has(name) : collection === filter);
    return search(
      entries.filter(passes),
      query,
      ({ name }) => name,
      ({ collection }) => collection,
    );
  }, [entries, query, filter, filter === IN_USE && used]);

  const current = editor.texture.value.toLowerCase();
  const active = shown.findIndex(({ name }) => name === current);
  const choose = (entry: TextureEntry | undefined): void => {
    if (!entry) return;
    // With the paint tool, the next click in a view says where it goes.
    if (editor.tool.value === 'paint' || editor.surfaces.value.count === 0)
      editor.texture.value = entry.name;
    else editor.applyTexture(entry.name);
  };
  return (
    <>
      <div class="panel-bar">
        <SearchField
          label="Search textures"
          value={query}
          onInput={setQuery}
          onEnter={() => choose(shown[0])}
        />
        <Choice
          label="Collection"
          value={filter}
          choices={[
            [ALL, 'All'],
            [IN_USE, 'In use'],
            ...collections.map((name) => [name, name] as const),
          ]}
          onChange={setFilter}
        />
        <ActionButton id="file.importTextures" />
      </div>
      {shown.length === 0 && (
        <p class="empty">No texture matches. Drop images or WAD files here.</p>
      )}
      <VirtualList
        label="Textures"
        role="listbox"
        count={shown.length}
        rowHeight={82}
        minWidth={68}
        active={active}
        onMove={(index) => (editor.texture.value = shown[index].name)}
        onKey={({ key }) => key === 'Enter' && (choose(shown[active]), true)}
        render={(index, id) => (
          <Tile
            key={shown[index].name}
            id={id}
            entry={shown[index]}
            uses={used.get(shown[index].name) ?? 0}
            isCurrent={index === active}
            onChoose={choose}
          />
        )}
      />
    </>
  );
}

interface TileProps {
  id: string;
  entry: TextureEntry;
  uses: number;
  isCurrent: boolean;
  onChoose: (entry: TextureEntry) => void;
}

function Tile({ id, entry, uses, isCurrent, onChoose }: TileProps): JSX.Element {
  const { editor, shell } = useApp();
  const { name, width, height, collection, hint = '' } = entry;
  const onContextMenu = (event: MouseEvent): void => {
    event.preventDefault();
    const entries = [
      { title: 'Use, without applying', run: () => (editor.texture.value = name) },
      {
        title: 'Select its faces',
        run() {
          editor.setMode('face');
          editor.selectByTexture(name);
        },
      },
      {
        title: `Replace it with ${editor.texture.value}`,
        run: () => editor.replaceTexture(name, editor.texture.value),
      },
    ];
    shell.contextMenu.value = { x: event.clientX, y: event.clientY, entries };
  };
  return (
    <div
      id={id}
      class={uses > 0 ? 'tile used' : 'tile'}
      role="option"
      aria-selected={isCurrent}
      aria-label={name}
      data-tip={name}
      data-help={`${width} × ${height}, ${collection}${uses ? `, on ${countOf(uses, 'surface')}` : ''}. ${hint}`}
      {...draggable('texture', name)}
      onClick={() => onChoose(entry)}
      onContextMenu={onContextMenu}
    >
      <Thumbnail name={name} />
      <span>{name.slice(name.lastIndexOf('/') + 1)}</span>
    </div>
  );
}

/** It is made after the page has been painted, so that a level's first picture does not wait. */
function Thumbnail({ name }: { readonly name: string }): JSX.Element {
  const { textures } = useApp();
  const [isDue, setDue] = useState(false);
  useEffect(() => setDue(true), []);
  return <img src={isDue ? textures.thumbnail(name) : undefined} alt="" draggable={false} />;
}
