import { Contents, createLevelTracer } from '@zfx/level';
import { isVolume } from '@zfx/level/geometry';
import type { Heap } from '@zfx/zfx3d';
import { Body } from './body.js';
import type { Core } from './core.js';
import type { Entity } from './entity.js';
import { Grid } from './grid.js';
import type { Scenery } from './tracer.js';

/** Sorts the shapes into those that stay as they are, traced as one, and those that may not. */
export function buildScenery({ shapes, entities, tickRate }: Core, heap: Heap): Scenery {
  const models: number[] = [];
  const bodies = entities.map((entity) => {
    const { shape, behaviour } = entity;
    if (!shape || entity.excluded) return undefined;
    if (behaviour?.solid) return new Body(entity, shape, heap, Contents.solid);
    if (entity.route?.role === 'ladder') return new Body(entity, shape, heap, Contents.ladder);
    if (isVolume(entity.classname)) return undefined;
    if (mayChange(entity)) return new Body(entity, shape, heap);
    models.push(shapes.models.indexOf(shape));
    return undefined;
  });
  const present = bodies.filter((body) => body !== undefined);
  const fixed = createLevelTracer(shapes, { models, heap });
  return { fixed, bodies, grid: new Grid(present, (body) => body.reach), tickRate };
}

function mayChange(entity: Entity): boolean {
  if (entity.index === 0) return false;
  return entity.behaviour !== undefined || !entity.exists || entity.text('targetname') !== '';
}
