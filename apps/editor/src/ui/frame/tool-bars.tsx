import { clamp } from '@zfx/core';
import type { JSX } from 'preact';
import { MODES } from '../../actions/select.js';
import { GRID_SIZES } from '../../actions/view.js';
import type { SelectionMode } from '../../model/index.js';
import type { ToolOption } from '../../tools/index.js';
import { useApp } from '../app.js';
import { ActionButton } from '../widgets/action-button.js';
import { Checkbox, Choice, NumberField } from '../widgets/fields.js';
import { applyEdit } from '../widgets/numbers.js';

/** A rule goes before each. */
const GROUP_STARTS = ['brush', 'vertex', 'light', 'paint'];

export function ToolRail(): JSX.Element {
  return (
    <div class="tool-rail" role="toolbar" aria-label="Tools" aria-orientation="vertical">
      {useApp().tools.list.map(({ id }) => (
        <>
          {GROUP_STARTS.includes(id) && <hr />}
          <ActionButton id={`tool.${id}`} />
        </>
      ))}
      <CurrentTexture />
    </div>
  );
}

function CurrentTexture(): JSX.Element {
  const { editor, textures, shell } = useApp();
  const name = editor.texture.value;
  return (
    <button
      class="plain"
      aria-label={`Current texture: ${name}`}
      data-tip={name}
      data-help="The current texture, which new shapes get."
      onClick={() => shell.show({ lower: 'textures' })}
    >
      <img src={shell.isUp.value ? textures.thumbnail(name) : undefined} alt="" draggable={false} />
    </button>
  );
}

export function OptionBar(): JSX.Element {
  return (
    <div class="option-bar" role="toolbar" aria-label="Options">
      <ToolOptions />
      <ActionButton id="edit.undo" />
      <ActionButton id="edit.redo" />
      <hr />
      <GridSize />
      <ActionButton id="toggle.snap" />
      <ActionButton id="toggle.textureLock" />
      <hr />
      <ActionButton id="toggle.lit" />
      <ActionButton id="view.maximize" />
      <ActionButton id="view.panels" />
    </div>
  );
}

function GridSize(): JSX.Element {
  const { grid } = useApp().editor;
  return (
    <span data-tip="Grid size" data-keys="1 to 9">
      <Choice
        label="Grid size"
        value={String(grid.value)}
        choices={GRID_SIZES.map((size) => [String(size), `Grid ${size}`])}
        onChange={(size) => (grid.value = Number(size))}
      />
    </span>
  );
}

function ToolOptions(): JSX.Element {
  const { id, title, options } = useApp().tools.active.value;
  return (
    <div class="tool-options" key={id}>
      <strong>{title}</strong>
      {id === 'select' && <Mode />}
      {options.map(
        (option, at) => option.shown?.value !== false && <Option key={at} {...option} />,
      )}
      {id === 'select' && (
        <span class="buttons">
          <ActionButton id="brush.subtract" />
          <ActionButton id="brush.merge" />
          <ActionButton id="brush.hollow" />
          <ActionButton id="group.make" />
          <ActionButton id="entity.door" />
        </span>
      )}
    </div>
  );
}

function Mode(): JSX.Element {
  const { editor } = useApp();
  return (
    <span data-tip="Selection mode" data-help="What a click or a rectangle takes.">
      <Choice
        label="Selection mode"
        value={editor.mode.value}
        choices={MODES}
        onChange={(mode) => editor.setMode(mode as SelectionMode)}
      />
    </span>
  );
}

function Option(option: ToolOption): JSX.Element {
  const { label } = option;
  switch (option.kind) {
    case 'button':
      return <button onClick={() => option.run()}>{label}</button>;
    case 'toggle':
      return (
        <Checkbox
          label={label}
          checked={option.value.value}
          onChange={(checked) => (option.value.value = checked)}
        />
      );
    case 'choice':
      return (
        <label>
          {label}
          <Choice
            label={label}
            value={option.value.value}
            choices={option.choices.value.map((choice) => [choice.value, choice.label])}
            onChange={(value) => (option.value.value = value)}
          />
        </label>
      );
    case 'number': {
      const { value, min, max, step } = option;
      return (
        <label>
          {label}
          <NumberField
            label={label}
            value={value.value}
            step={step}
            onEdit={(edit) => (value.value = clamp(applyEdit(value.value, edit), min, max))}
          />
        </label>
      );
    }
  }
}
