import { srgbToLinear } from '@zfx/core';
import type { JSX } from 'preact';
import { contextMenu, type MenuEntry } from '../../actions/menus.js';
import { needsOf } from '../../actions/needs.js';
import type { Id, Layer } from '../../model/index.js';
import { useApp, type App } from '../app.js';
import { ColorField } from '../widgets/fields.js';
import { Icon } from '../widgets/icon.js';
import type { IconName } from '../widgets/icons.js';
import { countOf } from '../widgets/numbers.js';
import { iconOf, textureOf } from './describe.js';
import type { OutlineRow } from './outline.js';

const toScreen = (linear: number): number =>
  linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055;
const toLinear = (shown: number): number => Number(srgbToLinear(shown).toFixed(4));

function layerOf({ editor }: App, id: Id): Layer | undefined {
  return editor.layers.peek().find((layer) => layer.id === id);
}

interface SwitchProps {
  icon: IconName;
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

function Switch({ icon, label, isOn, onChange }: SwitchProps): JSX.Element {
  return (
    <button
      class="plain switch"
      tabIndex={-1}
      aria-label={label}
      aria-pressed={isOn}
      data-tip={label}
      onClick={() => onChange(!isOn)}
    >
      <Icon name={icon} />
    </button>
  );
}

export function RowContents({ row }: { row: OutlineRow }): JSX.Element | null {
  const app = useApp();
  const { editor } = app;
  const hidden = editor.hidden.value;
  const label = (icon: IconName, text: string, isFaint = false): JSX.Element => (
    <>
      <Icon name={icon} />
      <span class={isFaint ? 'faint' : undefined}>{text}</span>
    </>
  );
  const eye = (isHidden: boolean, onChange: (isHidden: boolean) => void): JSX.Element => (
    <Switch icon={isHidden ? 'hidden' : 'eye'} label="Hide" isOn={isHidden} onChange={onChange} />
  );

  switch (row.kind) {
    case 'heading':
      return <span>{row.title}</span>;
    case 'sector': {
      const sector = editor.document.peek().sectors?.find(({ name }) => name === row.name);
      const isHidden = row.owned.length > 0 && row.owned.every((id) => hidden.has(id));
      return (
        <>
          {label('sector', row.name, isHidden)}
          <small>{countOf(row.owned.length, 'object')}</small>
          <span class="ambient" data-tip="Ambient light">
            <ColorField
              label={`Ambient light of ${row.name}`}
              value={(sector?.ambient ?? [0, 0, 0]).map(toScreen)}
              onChange={([r, g, b]) =>
                editor.setAmbient(row.name, [toLinear(r), toLinear(g), toLinear(b)])
              }
            />
          </span>
          {eye(isHidden, (is) => editor.setHidden(row.owned, is))}
        </>
      );
    }
    case 'layer': {
      const layer = layerOf(app, row.id);
      if (!layer) return null;
      return (
        <>
          {label('layer', layer.omitted ? `${layer.name} (omitted)` : layer.name, layer.hidden)}
          <Switch
            icon="lock"
            label="Lock"
            isOn={layer.locked}
            onChange={(locked) => editor.setLayer(row.id, { locked })}
          />
          {eye(layer.hidden, (isHidden) => editor.setLayer(row.id, { hidden: isHidden }))}
        </>
      );
    }
    case 'shapes': {
      const isHidden = row.ids.every((id) => hidden.has(id));
      return (
        <>
          {label('box', countOf(row.ids.length, 'shape'), isHidden)}
          {eye(isHidden, (is) => editor.setHidden(row.ids, is))}
        </>
      );
    }
    case 'item': {
      const item = editor.item(row.id);
      if (!item) return null;
      const sector = editor.sectorOf(row.id);
      const note = (row.isUnderSector ? undefined : sector) ?? textureOf(item);
      const active = editor.activeSector.value;
      const isLocked = active !== undefined && (sector ?? active) !== active;
      return (
        <>
          {label(iconOf(item), editor.labelOf(row.id), isLocked || hidden.has(row.id))}
          {note !== undefined && <small>{note}</small>}
          {eye(hidden.has(row.id), (is) => editor.setHidden([row.id], is))}
        </>
      );
    }
  }
}

/** Returns whether it is a sector or a layer. */
export function renameRow(app: App, row: OutlineRow): boolean {
  const { editor, shell } = app;
  if (row.kind === 'sector') {
    shell.name('Rename sector', row.name, (to) => editor.renameSector(row.name, to));
  } else if (row.kind === 'layer') {
    shell.name('Rename layer', layerOf(app, row.id)?.name ?? '', (to) => editor.rename(row.id, to));
  } else return false;
  return true;
}

export function menuFor(app: App, row: OutlineRow): MenuEntry[] {
  const { editor } = app;
  const rename = { title: 'Rename…', run: () => renameRow(app, row) };
  const moveHere = (run: () => boolean): MenuEntry => {
    return { title: 'Move selection here', lacks: needsOf(editor).objects, run };
  };
  if (row.kind === 'heading') return ['sector.add', 'layer.add'];
  if (row.kind === 'sector') {
    const owned = (): Id[] => editor.sectorContents().get(row.name) ?? [];
    return [
      { title: 'Select its objects', run: () => editor.reveal(owned()) },
      moveHere(() => editor.moveToSector(row.name)),
      { title: 'Duplicate', run: () => editor.duplicateSector(row.name) },
      rename,
      '-',
      { title: 'Remove with its objects', icon: 'trash', run: () => editor.removeSector(row.name) },
    ];
  }
  if (row.kind !== 'layer') return contextMenu(app);
  const setting = (title: string, name: 'hidden' | 'locked' | 'omitted'): MenuEntry => {
    const isOn = layerOf(app, row.id)?.[name] ?? false;
    return { title, checked: () => isOn, run: () => editor.setLayer(row.id, { [name]: !isOn }) };
  };
  return [
    { title: 'Select its objects', run: () => editor.select(editor.childrenOf(row.id)) },
    moveHere(() => editor.moveInto(row.id)),
    rename,
    '-',
    setting('Hidden', 'hidden'),
    setting('Locked', 'locked'),
    setting('Left out of the game', 'omitted'),
    '-',
    { title: 'Remove layer', icon: 'trash', run: () => editor.removeLayer(row.id) },
  ];
}
