import { useSignalEffect, type Signal } from '@preact/signals';
import { clamp } from '@zfx/core';
import type { FunctionComponent, JSX } from 'preact';
import { useErrorBoundary, useRef } from 'preact/hooks';
import { useApp } from '../app.js';
import { EntityBrowser } from '../panels/entity-browser.js';
import { FacePanel } from '../panels/face.js';
import { HistoryPanel } from '../panels/history.js';
import { ObjectPanel } from '../panels/object.js';
import { Outliner } from '../panels/outliner.js';
import { PrefabBrowser } from '../panels/prefab-browser.js';
import { ProblemsPanel } from '../panels/problems.js';
import { StatisticsPanel } from '../panels/statistics.js';
import { TextureBrowser } from '../panels/texture-browser.js';
import type { LowerTab, UpperTab } from '../shell.js';

type Tabs<Id extends string> = Readonly<Record<Id, readonly [string, FunctionComponent]>>;

const UPPER: Tabs<UpperTab> = {
  object: ['Object', ObjectPanel],
  face: ['Face', FacePanel],
  problems: ['Problems', ProblemsPanel],
  statistics: ['Stats', StatisticsPanel],
  history: ['History', HistoryPanel],
};
const LOWER: Tabs<LowerTab> = {
  textures: ['Textures', TextureBrowser],
  entities: ['Entities', EntityBrowser],
  outliner: ['Outliner', Outliner],
  prefabs: ['Prefabs', PrefabBrowser],
};

export function Sidebar(): JSX.Element {
  const { shell, editor } = useApp();
  const element = useRef<HTMLElement>(null);
  useSignalEffect(() => {
    // The inspectors follow the selection; the other tabs stay where the user put them.
    const { faces, objects } = editor.selection.value;
    const tab = shell.upperTab.peek();
    if (tab === 'object' && faces.length > 0) shell.upperTab.value = 'face';
    else if (tab === 'face' && objects.size > 0 && editor.surfaces.peek().count === 0) {
      shell.upperTab.value = 'object';
    }
  });
  const split = clamp(shell.panelSplit.value, 0.1, 0.9);
  return (
    <aside
      ref={element}
      class="sidebar"
      aria-label="Panels"
      style={{ gridTemplateRows: `minmax(0, ${split}fr) auto minmax(0, ${1 - split}fr)` }}
    >
      <Dock name="Inspectors" tabs={UPPER} current={shell.upperTab} />
      <Splitter
        label="Height of the panels"
        value={shell.panelSplit}
        range={[0.1, 0.9]}
        valueAt={({ clientY }) => {
          const { top, height } = element.current!.getBoundingClientRect();
          return (clientY - top) / height;
        }}
      />
      <Dock name="Browsers" tabs={LOWER} current={shell.lowerTab} />
      <Splitter
        label="Width of the panels"
        isUpright
        value={shell.panelWidth}
        range={[270, 640]}
        valueAt={({ clientX }) => innerWidth - clientX}
      />
    </aside>
  );
}

interface DockProps<Id extends string> {
  name: string;
  tabs: Tabs<Id>;
  current: Signal<Id>;
}

/** Only the panel in sight exists, so the others cost nothing. */
function Dock<Id extends string>({ name, tabs, current }: DockProps<Id>): JSX.Element {
  const ids = Object.keys(tabs) as Id[];
  const [title, Panel] = tabs[current.value];
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const next = (ids.indexOf(current.value) + by + ids.length) % ids.length;
    current.value = ids[next];
    ((event.currentTarget as HTMLElement).children[next] as HTMLElement).focus();
  };
  return (
    <div class="dock">
      <div role="tablist" aria-label={name} onKeyDown={onKeyDown}>
        {ids.map((id) => (
          <button
            key={id}
            role="tab"
            aria-selected={id === current.value}
            tabIndex={id === current.value ? 0 : -1}
            onClick={() => (current.value = id)}
          >
            {tabs[id][0]}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={title}>
        <Guarded key={title} Panel={Panel} />
      </div>
    </div>
  );
}

/** A fault in one panel must not take the menus, and with them Save. */
function Guarded({ Panel }: { Panel: FunctionComponent }): JSX.Element {
  const [error, retry] = useErrorBoundary(reportError) as [unknown, () => void];
  if (!error) return <Panel />;
  return (
    <p class="empty">
      This panel failed. <button onClick={retry}>Try again</button>
    </p>
  );
}

interface SplitterProps {
  label: string;
  isUpright?: boolean;
  value: Signal<number>;
  range: readonly [min: number, max: number];
  valueAt: (event: PointerEvent) => number;
}

function Splitter({ label, isUpright, value, range, valueAt }: SplitterProps): JSX.Element {
  const [min, max] = range;
  return (
    <div
      class="splitter"
      role="separator"
      aria-label={label}
      aria-orientation={isUpright ? 'vertical' : 'horizontal'}
      aria-valuenow={Math.round((100 * (value.value - min)) / (max - min))}
      tabIndex={0}
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={(event) => {
        if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
        value.value = clamp(valueAt(event), min, max);
      }}
      onKeyDown={(event) => {
        const by = { ArrowLeft: 1, ArrowDown: 1, ArrowRight: -1, ArrowUp: -1 }[event.key];
        if (!by) return;
        event.preventDefault();
        value.value = clamp(value.value + (by * (max - min)) / 20, min, max);
      }}
    />
  );
}
