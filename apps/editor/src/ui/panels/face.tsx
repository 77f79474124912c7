import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { AXES } from '../../actions/needs.js';
import type { UvSettings } from '../../model/index.js';
import { useApp } from '../app.js';
import { ActionButton } from '../widgets/action-button.js';
import { NumberField, Row, TextField } from '../widgets/fields.js';
import { Icon } from '../widgets/icon.js';
import { applyEdit, countOf, MIXED, type NumberEdit } from '../widgets/numbers.js';

const ROTATION_STEP = 15;
const SCALE_STEP = 0.125;

export function FacePanel(): JSX.Element {
  const { editor, textures } = useApp();
  // A drag of thousands of faces must not sum them up for each frame.
  const [held] = useState({ summary: editor.surfaces.peek() });
  if (!editor.dragging.value) held.summary = editor.surfaces.value;
  const { summary } = held;
  const { count, texture } = summary;
  if (count === 0) {
    return <p class="empty">Hold Shift and click a face to select it. Or select whole brushes.</p>;
  }

  const edit = (name: keyof UvSettings, change: NumberEdit): boolean => {
    const now = summary[name];
    if (change.kind === 'set') return editor.setUv({ [name]: change.value });
    const isScale = name.startsWith('scale');
    if (isScale === (change.kind === 'multiply')) return editor.adjustUv({ [name]: change.value });
    if (now !== undefined) return editor.setUv({ [name]: applyEdit(now, change) });
    const text = `These differ. Type a value, or change each with ${isScale ? '*=2' : '+=8'}.`;
    editor.message.value = { kind: 'refusal', text };
    return false;
  };
  const field = (
    name: keyof UvSettings,
    label: string,
    step: number,
    prefix?: string,
  ): JSX.Element => (
    <NumberField
      label={label}
      prefix={prefix}
      value={summary[name] ?? MIXED}
      step={step}
      onEdit={(change) => edit(name, change)}
    />
  );
  void textures.revision.value;
  const size = texture === undefined ? undefined : textures.size(texture);
  const isMissing = texture !== undefined && !textures.has(texture);
  return (
    <div class="scroll">
      <div class="swatch">
        {texture === undefined ? (
          <Icon name="texture" />
        ) : (
          <img src={textures.thumbnail(texture)} alt="" />
        )}
        <div>
          <TextField
            label="Texture"
            value={texture ?? MIXED}
            onCommit={(name) => editor.applyTexture(name.trim())}
          />
          <p class="note">
            {countOf(count, 'surface')}
            {isMissing ? ', image missing' : size && `, ${size.width} × ${size.height}`}
          </p>
        </div>
      </div>
      <section class="section narrow" aria-label="Alignment">
        <Row label="Offset" help="Texels. +=8 adds to each surface’s own. The arrow keys step it.">
          {field('offsetU', 'Offset U', editor.grid.value, 'U')}
          {field('offsetV', 'Offset V', editor.grid.value, 'V')}
        </Row>
        <Row label="Scale" help="Map units to a texel. *=2 doubles each surface’s own.">
          {field('scaleU', 'Scale U', SCALE_STEP, 'U')}
          {field('scaleV', 'Scale V', SCALE_STEP, 'V')}
        </Row>
        <Row label="Rotation" help="Degrees. +=15 adds to each surface’s own.">
          {field('rotation', 'Rotation', ROTATION_STEP)}
          <ActionButton id="uv.turn">+90°</ActionButton>
        </Row>
        <Row label="Align">
          <ActionButton id="uv.fit">Fit</ActionButton>
          <ActionButton id="uv.reset">Reset</ActionButton>
          <ActionButton id="uv.flipU">Flip U</ActionButton>
          <ActionButton id="uv.flipV">Flip V</ActionButton>
        </Row>
        <Row label="Planar" help="One projection across all that is selected.">
          {AXES.map(([, name]) => (
            <ActionButton key={name} id={`uv.planar.${name}`}>
              {name}
            </ActionButton>
          ))}
          <ActionButton id="uv.planar">More…</ActionButton>
        </Row>
      </section>
      <details class="section narrow">
        <summary>Quake 2 and 3 flags</summary>
        {(['contents', 'surface', 'value'] as const).map((name) => (
          <Row key={name} label={name}>
            <NumberField
              label={`Flags: ${name}`}
              value={summary[name] ?? MIXED}
              onEdit={(change) =>
                editor.setSurfaceFlags({
                  [name]: Math.round(applyEdit(summary[name] ?? 0, change)),
                })
              }
            />
          </Row>
        ))}
      </details>
    </div>
  );
}
