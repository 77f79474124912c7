import { untracked } from '@preact/signals';
import type { MapPoint } from '@zfx/level';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { AXES, chosenItems } from '../../actions/needs.js';
import type { Axis, Item } from '../../model/index.js';
import { useApp, usePaced } from '../app.js';
import { ActionButton } from '../widgets/action-button.js';
import { Choice, NumberField, Row } from '../widgets/fields.js';
import { Icon } from '../widgets/icon.js';
import { applyEdit, countOf, MIXED, type NumberEdit } from '../widgets/numbers.js';
import { describeItems, iconOf } from './describe.js';
import { EntityInspector } from './entity.js';
import { DoorSection, GroupSection, MeshSection, PortalSection } from './sections.js';

export function ObjectPanel(): JSX.Element {
  const { editor } = useApp();
  const { objects, vertices, faces } = usePaced(editor.selection);
  const items = useMemo(() => untracked(() => chosenItems(editor)), [objects]);
  const [only] = items.length === 1 ? items : [];
  const isNothing = items.length + faces.length === 0;
  const isPoint = (item: Item): boolean =>
    item.kind === 'entity' && editor.childrenOf(item.id).length === 0;
  return (
    <div class="scroll" key={isNothing || (only && iconOf(only))}>
      <h2 class="subject">
        <Icon name={items.length > 0 ? iconOf(items[0]) : faces.length > 0 ? 'face' : 'sliders'} />
        <span>
          {isNothing && 'Level settings'}
          {faces.length > 0 && countOf(faces.length, 'face')}
          {only ? <Label id={only.id} /> : describeItems(items)}
          {vertices.length > 0 && `: ${countOf(vertices.length, 'vertex', 'vertices')}`}
        </span>
      </h2>
      {items.length > 0 && !(only && isPoint(only)) && <Placement />}
      {items.length > 0 && <SectorChoice />}
      {only?.kind === 'portal' && <PortalSection id={only.id} />}
      {only?.kind === 'mesh' && <MeshSection id={only.id} />}
      {only?.kind === 'entity' && only.role === 'group' && <GroupSection id={only.id} />}
      <DoorSection />
      <EntityInspector includesWorld={isNothing} />
    </div>
  );
}

function Label({ id }: { id: number }): JSX.Element {
  const { editor } = useApp();
  usePaced(editor.document);
  return <>{editor.item(id) && editor.labelOf(id)}</>;
}

function SectorChoice(): JSX.Element | null {
  const { editor } = useApp();
  const { sectors = [] } = usePaced(editor.document);
  if (sectors.length === 0) return null;
  const leaves = [...editor.selected.peek()].filter((id) => editor.childrenOf(id).length === 0);
  const [sector, ...others] = new Set(leaves.map((id) => editor.sectorOf(id) ?? ''));
  return (
    <section class="section narrow" aria-label="Sector">
      <Row label="Sector" help="It is locked, copied and removed with its sector.">
        <Choice
          label="Sector"
          value={others.length > 0 ? MIXED : sector}
          choices={[['', 'None'], ...sectors.map(({ name }): [string, string] => [name, name])]}
          onChange={(name) => editor.moveToSector(name || undefined)}
        />
      </Row>
    </section>
  );
}

function Placement(): JSX.Element | null {
  const { editor } = useApp();
  const bounds = usePaced(editor.selectionBounds);
  if (!bounds) return null;
  const { min, max } = bounds;
  const move = (axis: Axis, edit: NumberEdit): boolean => {
    const offset: MapPoint = [0, 0, 0];
    offset[axis] = applyEdit(min[axis], edit) - min[axis];
    return editor.move(offset);
  };
  const resize = (axis: Axis, edit: NumberEdit): boolean => {
    const end: MapPoint = [...max];
    end[axis] = min[axis] + applyEdit(max[axis] - min[axis], edit);
    return editor.resize({ min, max: end });
  };
  const fields = (label: string, read: (axis: Axis) => number, write: typeof move): JSX.Element[] =>
    AXES.map(([axis, name]) => (
      <NumberField
        key={axis}
        label={`${label} ${name}`}
        prefix={name}
        value={read(axis)}
        step={editor.grid.value}
        onEdit={(edit) => write(axis, edit)}
      />
    ));
  return (
    <section class="section narrow" aria-label="Placement">
      <Row label="Position" help="Of its least corner. Sums work, and +=16 moves it by 16.">
        {fields('Position', (axis) => min[axis], move)}
      </Row>
      <Row label="Size" help="*=2 doubles it.">
        {fields('Size', (axis) => max[axis] - min[axis], resize)}
      </Row>
      <Turns />
    </section>
  );
}

function Turns(): JSX.Element {
  return (
    <>
      <Row label="Mirror">
        {AXES.map(([, name]) => (
          <ActionButton key={name} id={`transform.mirror.${name}`}>
            {name}
          </ActionButton>
        ))}
      </Row>
      <Row label="Exactly">
        <ActionButton id="transform.move">Move…</ActionButton>
        <ActionButton id="transform.rotate">Rotate…</ActionButton>
        <ActionButton id="transform.scale">Scale…</ActionButton>
      </Row>
    </>
  );
}
