import type { Input } from '@zfx/input';
import {
  capsuleGeometry,
  createMesh,
  createNode,
  createPhongMaterial,
  cylinderGeometry,
  roundedBoxGeometry,
  type Scene,
} from '@zfx/renderer';
import { vec3 } from '@zfx/zfx3d';

const COLORS = ['#38b8f0', '#f05878', '#60d888', '#c088f8'];
const [HALF_WIDTH, HALF_DEPTH] = [12, 2.6];

export interface Pawn {
  readonly step: (dt: number) => void;
  readonly draw: (alpha: number, dragged: number) => void;
  readonly reset: () => void;
}

/** It knows only actions, and never which device or recording is behind them. */
export function createPawn(scene: Scene, input: Input): Pawn {
  const stage = createNode(scene, { material: createPhongMaterial(), position: [0, 0, -6.4] });
  const floor = roundedBoxGeometry(2 * HALF_WIDTH + 2.4, 0.5, 2 * HALF_DEPTH + 2.4, {
    radius: 0.2,
  });
  createMesh(stage, { geometry: floor, color: '#2c3850', position: [0, -0.25, 0] });
  const shadow = createMesh(stage, { geometry: cylinderGeometry(0.9, 0.04), color: '#182030' });
  const body = createMesh(stage, { geometry: capsuleGeometry(0.8, 2.6) });
  const visor = roundedBoxGeometry(1.1, 0.45, 0.6, { radius: 0.2 });
  createMesh(body, { geometry: visor, color: '#f4f8ff', position: [0, 0.65, 0.55] });

  const [now, before, shown] = [vec3.create(), vec3.create(), vec3.create()];
  let [rise, spin, yaw, color] = [0, 0, 0, 0];
  function reset(): void {
    vec3.zero(now);
    rise = spin = yaw = color = 0;
    body.setColor(COLORS[0]);
  }
  reset();

  return {
    reset,
    step(dt) {
      const reach = (input.held('dash') ? 24 : 8) * dt;
      const within = (limit: number, at: number): number => Math.max(-limit, Math.min(limit, at));
      vec3.copy(before, now);
      if (input.pressed('jump') && now[1] === 0) rise = 11;
      if (input.pressed('spin')) spin += 4 * Math.PI;
      if (input.pressed('paint')) {
        body.setColor(COLORS[++color % COLORS.length]);
        input.gamepads.rumble({ strong: 0.4 });
      }
      now[0] = within(HALF_WIDTH, now[0] + input.axis('left', 'right') * reach);
      now[1] = Math.max(0, now[1] + (rise -= 30 * dt) * dt);
      now[2] = within(HALF_DEPTH, now[2] + input.axis('forward', 'back') * reach);
      spin *= Math.exp(-5 * dt);
    },
    draw(alpha, dragged) {
      const [x, y, z] = vec3.lerp(shown, before, now, alpha);
      body.setPosition(x, y + 1.3, z).setEuler(0, (yaw += dragged * 0.01) - spin, 0);
      shadow.setPosition(x, 0.02, z).setScale(1 / (1 + y / 4));
    },
  };
}
