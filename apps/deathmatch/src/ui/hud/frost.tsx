import { clamp, createRandom } from '@zfx/core';
import { RULES } from '@zfx/deathmatch-rules';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useUi } from '../context.js';

const WIDTH = 960;
const HEIGHT = 540;
/** The share of full energy below which frost starts to grow. */
const ONSET = 0.7;
const FERNS = 150;
/** Ice branches at a sixth of a turn. */
const BRANCH_ANGLE = Math.PI / 3;

/** Frost that creeps in from the edges as the heat drains. It is painted once, and then only scaled. */
export function Frost(): VNode {
  const { gauges } = useUi();
  const canvas = useRef<HTMLCanvasElement>(null);
  const isPainted = useRef(false);
  const isWatching = gauges.status.value === 'spectating' || gauges.phase.value === 'ended';
  const cold = isWatching ? 0 : clamp(1 - gauges.energy.value / RULES.energy.full / ONSET);
  useLayoutEffect(() => {
    if (cold === 0 || isPainted.current) return;
    isPainted.current = true;
    paintFrost(canvas.current!.getContext('2d')!);
  }, [cold]);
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
  haze.addColorStop(0.5, '#8fdcff40');
  haze.addColorStop(1, '#e4f8ffd0');
  context.fillStyle = haze;
  context.fillRect(0, 0, 2, 2);
  context.restore();

  const strokes = [new Path2D(), new Path2D(), new Path2D()];
  function grow(x: number, y: number, angle: number, length: number, depth: number): void {
    const [across, down] = [Math.cos(angle), Math.sin(angle)];
    strokes[depth].moveTo(x, y);
    strokes[depth].lineTo(x + across * length, y + down * length);
    if (depth === strokes.length - 1) return;
    for (let at = 5; at < length - 3; at += 7 + random() * 9) {
      const reach = (length - at) * (0.15 + random() * 0.25);
      for (const side of [-1, 1]) {
        grow(x + across * at, y + down * at, angle + side * BRANCH_ANGLE, reach, depth + 1);
      }
    }
  }
  for (let i = 0; i < FERNS; i++) {
    const around = ((i + random()) / FERNS) * 2 * Math.PI;
    const [across, down] = [Math.cos(around), Math.sin(around)];
    // From 1 in the middle of an edge to √2 in a corner, where frost is thickest.
    const out = 1 / Math.max(Math.abs(across), Math.abs(down));
    const [x, y] = [(across * out * WIDTH) / 2, (down * out * HEIGHT) / 2];
    const length = (25 + random() ** 2 * 75) * out ** 2;
    grow(WIDTH / 2 + x, HEIGHT / 2 + y, Math.atan2(-y, -x) + random() - 0.5, length, 0);
  }
  strokes.forEach((path, depth) => {
    context.lineWidth = [1.5, 1, 0.7][depth];
    context.strokeStyle = ['#f2fdffa0', '#e0f7ff78', '#d0f2ff58'][depth];
    context.stroke(path);
  });
}
