import { clamp, createRandom } from '@zfx/core';
import { RULES } from '@zfx/deathmatch-rules';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useUi } from '../context.js';

const WIDTH = 960;
const HEIGHT = 540;
/** The share of full energy below which frost starts to grow. */
const ONSET = 0.7;
/** Spares the GPU, which is busy with the level, some thousands of hairlines. */
const ON_CPU: CanvasRenderingContext2DSettings = { willReadFrequently: true };
const FERNS = 190;
/** Pixels from one pair of twigs to the next, on a stem and on a twig. */
const STEPS = [4.5, 3.5];
/** Radians. */
const BRANCH_ANGLE = 0.9;

/** Frost that creeps in from the edges as the heat drains. It is painted once, and then only scaled. */
export function Frost(): VNode {
  const { gauges } = useUi();
  const canvas = useRef<HTMLCanvasElement>(null);
  const isWatching = gauges.status.value === 'spectating' || gauges.phase.value === 'ended';
  const cold = isWatching ? 0 : clamp(1 - gauges.energy.value / RULES.energy.full / ONSET);
  // As the level starts, since a hitch at the first hit would be felt.
  useLayoutEffect(() => paintFrost(canvas.current!.getContext('2d', ON_CPU)!), []);
  return (
    <canvas
      ref={canvas}
      class="frost-pane"
      width={WIDTH}
      height={HEIGHT}
      style={{
        opacity: Math.sqrt(cold),
        scale: 1 + 0.4 * (1 - cold),
        visibility: cold > 0 ? 'visible' : 'hidden',
      }}
    />
  );
}

function paintFrost(context: CanvasRenderingContext2D): void {
  const random = createRandom(7);
  context.save();
  context.scale(WIDTH / 2, HEIGHT / 2);
  const haze = context.createRadialGradient(1, 1, 0.6, 1, 1, Math.SQRT2);
  haze.addColorStop(0, '#6fd2ff00');
  haze.addColorStop(0.5, '#7fd4ff50');
  haze.addColorStop(1, '#d8f4ffd8');
  context.fillStyle = haze;
  context.fillRect(0, 0, 2, 2);
  context.restore();

  const strokes = [new Path2D(), new Path2D(), new Path2D()];
  function grow(x: number, y: number, angle: number, length: number, depth: number): void {
    const step = STEPS[depth] ?? length;
    const curl = (random() - 0.5) * 0.09;
    for (let left = length; left >= step; left -= step) {
      strokes[depth].moveTo(x, y);
      angle += curl;
      strokes[depth].lineTo((x += Math.cos(angle) * step), (y += Math.sin(angle) * step));
      for (let side = -1; side <= 1 && depth < STEPS.length; side += 2) {
        const reach = 1 + Math.min(left, 50) * (0.1 + random() * 0.25);
        grow(x, y, angle + side * BRANCH_ANGLE, reach, depth + 1);
      }
    }
  }
  for (let i = 0; i < FERNS; i++) {
    const around = ((i + random()) / FERNS) * 2 * Math.PI;
    const [across, down] = [Math.cos(around), Math.sin(around)];
    // From 1 in the middle of an edge to √2 in a corner, where frost is thickest.
    const out = 1 / Math.max(Math.abs(across), Math.abs(down));
    const [x, y] = [(across * out * WIDTH) / 2, (down * out * HEIGHT) / 2];
    const length = (22 + random() ** 2 * 62) * out ** 2.4;
    grow(WIDTH / 2 + x, HEIGHT / 2 + y, Math.atan2(-y, -x) + random() - 0.5, length, 0);
  }
  strokes.forEach((path, depth) => {
    context.strokeStyle = ['#f2fdff80', '#d8f5ff48', '#bdeeff30'][depth];
    context.stroke(path);
  });
}
