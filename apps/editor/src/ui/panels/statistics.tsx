import { describeLevel } from '@zfx/level';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Statistics } from '../../model/index.js';
import { useApp, useSettled } from '../app.js';
import { Section } from '../widgets/fields.js';

const TITLES: Readonly<Record<keyof Statistics, string>> = {
  brushes: 'Brushes',
  polygons: 'Polygons',
  vertices: 'Vertices',
  indices: 'Indices',
  patches: 'Patches',
  meshes: 'Meshes',
  sectors: 'Sectors',
  portals: 'Portals',
  lights: 'Lights',
  spawnPoints: 'Spawn points',
  entities: 'Entities',
  textures: 'Textures',
};

function Figures({ rows }: { rows: readonly (readonly [string, number | string])[] }): JSX.Element {
  return (
    <dl class="figures">
      {rows.map(([title, value]) => (
        <div key={title}>
          <dt>{title}</dt>
          <dd>{value.toLocaleString('en')}</dd>
        </div>
      ))}
    </dl>
  );
}

export function StatisticsPanel(): JSX.Element {
  const { editor, compiler, views } = useApp();
  const statistics = useSettled(() => editor.statistics.peek());
  const compiled = compiler.compiled.value;
  const facts = useMemo(() => compiled && describeLevel(compiled.level), [compiled]);
  const names = Object.keys(TITLES) as (keyof Statistics)[];
  return (
    <div class="scroll">
      <Section title="Level">
        <Figures rows={names.map((name) => [TITLES[name], statistics[name]])} />
      </Section>
      {compiled && facts && (
        <Section
          title={compiled.document === editor.document.peek() ? 'Compiled' : 'Compiled earlier'}
        >
          <Figures
            rows={[
              ['Triangles', facts.triangles],
              ['Cells', facts.leaves],
              ['Visible', `${Math.round(facts.visibleShare * 100)}%`],
              ['Sealed', compiler.leak.value ? 'No' : 'Yes'],
              ['Light', compiled.light],
              ['Drawn by', views.backend],
            ]}
          />
        </Section>
      )}
    </div>
  );
}
