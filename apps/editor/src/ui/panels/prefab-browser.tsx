import type { MapPoint } from '@zfx/level';
import { readLevelDocument } from '@zfx/level/document';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { brushEdges } from '../../geometry/index.js';
import { useApp } from '../app.js';
import { draggable } from '../input/drops.js';
import type { Prefab } from '../prefabs.js';
import { ActionButton } from '../widgets/action-button.js';
import { Icon, IconButton } from '../widgets/icon.js';

export function PrefabBrowser(): JSX.Element {
  const { prefabs } = useApp();
  const list = prefabs.list.value;
  return (
    <>
      <div class="panel-bar">
        <ActionButton id="prefab.add">Keep selection…</ActionButton>
        <ActionButton id="prefab.load">From file…</ActionButton>
        <ActionButton id="file.importModel">Model…</ActionButton>
      </div>
      {list.length === 0 && (
        <p class="empty">
          Keep what you build often, such as a pillar or a lamp, to place it in any level.
        </p>
      )}
      <ul class="scroll" aria-label="Prefabs">
        {list.map((prefab) => (
          <PrefabRow key={prefab.name} prefab={prefab} />
        ))}
      </ul>
    </>
  );
}

function PrefabRow({ prefab: { name, text } }: { prefab: Prefab }): JSX.Element {
  const { views, files, prefabs, shell } = useApp();
  const sketch = useMemo(() => sketchOf(text), [text]);
  const remove = async (): Promise<void> => {
    const question = {
      title: `Remove ${name}?`,
      text: 'That cannot be undone.',
      choices: ['Remove'],
    };
    if ((await shell.ask(question)) === 0) prefabs.remove(name);
  };
  return (
    <li class="entry prefab" {...draggable('prefab', name)}>
      {sketch ? (
        <svg class="sketch" viewBox={sketch.box} aria-hidden="true">
          <path d={sketch.path} />
        </svg>
      ) : (
        <Icon name="prefab" />
      )}
      <span data-help="Drag it into a view.">{name}</span>
      <button
        aria-label={`Place ${name}`}
        onClick={() => void files.placePrefab(text, views.placement())}
      >
        Place
      </button>
      <IconButton
        icon="download"
        label={`Save ${name} as a file`}
        onClick={() => void files.saveText(text, name, 'zfxmap')}
      />
      <IconButton icon="trash" label={`Remove ${name}`} onClick={() => void remove()} />
    </li>
  );
}

/** More would be a blot at that size. */
const MAX_SKETCHED_SHAPES = 150;

/** Its outlines, seen from above a corner. */
function sketchOf(text: string): { path: string; box: string } | undefined {
  let entities;
  try {
    ({ entities } = readLevelDocument(text).document);
  } catch {
    // Placing it tells what is wrong.
    return undefined;
  }
  const brushes = entities.flatMap((each) => each.brushes).slice(0, MAX_SKETCHED_SHAPES);
  const polygons = entities
    .flatMap(({ polygons = [], meshes = [] }) => [polygons, ...meshes.map((mesh) => mesh.polygons)])
    .flat()
    .slice(0, MAX_SKETCHED_SHAPES);
  const project = ([x, y, z]: Readonly<MapPoint> | number[]): number[] => [
    0.8 * x + 0.6 * y,
    0.3 * x - 0.4 * y - 0.87 * z,
  ];
  const lines = [
    ...brushes.flatMap((brush) => brushEdges(brush).map((edge) => edge.map(project))),
    ...polygons.map(({ corners }) => [...corners, corners[0]].map(project)),
  ];
  if (lines.length === 0) return undefined;
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const values = lines.flat().map((point) => point[axis]);
    const least = values.reduce((a, b) => Math.min(a, b));
    return [least, values.reduce((a, b) => Math.max(a, b)) - least || 1];
  });
  return {
    path: lines
      .map(
        (line) =>
          `M${line
            .flat()
            .map((value) => value.toFixed(1))
            .join(' ')}`,
      )
      .join(''),
    box: `${left} ${top} ${width} ${height}`,
  };
}
