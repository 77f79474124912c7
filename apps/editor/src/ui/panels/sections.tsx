// The object inspector's parts for doors, portals, meshes and groups.
import { entityValue, type Portal } from '@zfx/level';
import type { JSX } from 'preact';
import { AXIS_CHOICES } from '../../actions/shape.js';
import type { Axis, Id, Item } from '../../model/index.js';
import { useApp, usePaced, useSettled } from '../app.js';
import { ActionButton } from '../widgets/action-button.js';
import { Checkbox, Choice, NumberField, Row, Section, TextField } from '../widgets/fields.js';
import { applyEdit } from '../widgets/numbers.js';

function useItem(id: Id): Item | undefined {
  const { editor } = useApp();
  usePaced(editor.document);
  return editor.item(id);
}

export function DoorSection(): JSX.Element | null {
  const { editor } = useApp();
  const entities = usePaced(editor.selectedEntities);
  const door = entities.length === 1 && entities[0].role === 'door' && entities[0];
  const settings = door && editor.doorSettings(door.id);
  if (!settings) return null;
  const number = (name: 'distance' | 'time', label: string, step: number): JSX.Element => (
    <NumberField
      label={label}
      value={settings[name]}
      step={step}
      onEdit={(edit) =>
        editor.convertToDoor({ ...settings, [name]: applyEdit(settings[name], edit) })
      }
    />
  );
  return (
    <Section title="Sliding door">
      <Row label="Axis">
        <Choice
          label="Door axis"
          value={String(settings.axis)}
          choices={AXIS_CHOICES}
          onChange={(axis) => editor.convertToDoor({ ...settings, axis: Number(axis) as Axis })}
        />
      </Row>
      <Row label="Distance" help="Map units. Below zero, it slides the other way.">
        {number('distance', 'Door distance', editor.grid.value)}
      </Row>
      <Row label="Time" help="Seconds that it takes to open.">
        {number('time', 'Door time', 0.1)}
      </Row>
      <Links id={door.id} />
    </Section>
  );
}

export function PortalSection({ id }: { id: Id }): JSX.Element | null {
  const { editor } = useApp();
  const item = useItem(id);
  if (item?.kind !== 'portal') return null;
  const { mirror = false, targets = [], order = 'cycle' } = item.node;
  const set = (change: Partial<Portal>): boolean =>
    editor.setPortal(id, { mirror, targets, order, ...change });
  const others = (editor.document.peek().portals ?? []).filter((each) => each !== item.node);
  return (
    <Section title={`Portal ${item.node.id}`}>
      <Row label="Shows">
        <Checkbox label="A mirror" checked={mirror} onChange={(is) => set({ mirror: is })} />
      </Row>
      {others.length > 0 && (
        <Row label="Looks out of" help="In place of what is behind it." class="stacked">
          {others.map((other) => (
            <Checkbox
              key={other.id}
              label={`Portal ${other.id}${other.sector ? ` in ${other.sector}` : ''}`}
              checked={targets.includes(other.id)}
              onChange={(is) =>
                set({
                  targets: is ? [...targets, other.id] : targets.filter((t) => t !== other.id),
                })
              }
            />
          ))}
        </Row>
      )}
      {targets.length > 1 && (
        <Row label="Order" help="How it moves on among its targets.">
          <Choice
            label="Order"
            value={order}
            choices={[
              ['cycle', 'In turn'],
              ['shuffle', 'By chance'],
            ]}
            onChange={(value) => set({ order: value as Portal['order'] })}
          />
        </Row>
      )}
      <Links id={id} />
    </Section>
  );
}

export function MeshSection({ id }: { id: Id }): JSX.Element | null {
  const { editor } = useApp();
  const item = useItem(id);
  if (item?.kind !== 'mesh') return null;
  const { name, smoothing = 0 } = item.node;
  return (
    <Section title="Mesh">
      <Row label="Name">
        <TextField label="Mesh name" value={name} onCommit={(text) => editor.rename(id, text)} />
      </Row>
      <Row label="Smoothing" help="Degrees. Polygons that meet at less are shaded as one curve.">
        <NumberField
          label="Smoothing"
          value={smoothing}
          step={5}
          onEdit={(edit) => editor.setMesh(id, { smoothing: applyEdit(smoothing, edit) })}
        />
      </Row>
    </Section>
  );
}

export function GroupSection({ id }: { id: Id }): JSX.Element | null {
  const { editor } = useApp();
  const item = useItem(id);
  if (item?.kind !== 'entity') return null;
  return (
    <Section title="Group">
      <Row label="Name">
        <TextField
          label="Group name"
          value={entityValue(item.node, '_tb_name') ?? ''}
          onCommit={(text) => editor.rename(id, text)}
        />
      </Row>
      <Row label="">
        <ActionButton id="group.enter">Edit inside</ActionButton>
        <ActionButton id="group.dissolve">Ungroup</ActionButton>
      </Row>
    </Section>
  );
}

const MAX_LINKS = 12;

/** What it targets and what targets it, each a jump. */
export function Links({ id }: { id: Id }): JSX.Element | null {
  const { editor, views } = useApp();
  const links = useSettled(
    () => editor.links.peek().filter(({ from, to }) => from === id || to === id),
    [id],
  );
  const jump = (to: Id): void => {
    editor.reveal([to]);
    views.frame();
  };
  const live = links.filter(({ from, to }) => editor.item(from) && editor.item(to));
  if (live.length === 0) return null;
  return (
    <Row label="Links" class="stacked">
      {live.slice(0, MAX_LINKS).map(({ from, to, key }) => (
        <button class="link" data-help={key} onClick={() => jump(from === id ? to : from)}>
          {from === id ? `To ${editor.labelOf(to)}` : `From ${editor.labelOf(from)}`}
        </button>
      ))}
      {live.length > MAX_LINKS && <span>and {live.length - MAX_LINKS} more</span>}
    </Row>
  );
}
