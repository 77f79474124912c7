import { createLevelView } from '@zfx/level-view';
import { createCamera } from '@zfx/renderer';
import { house, onWall } from '../../../packages/level-view/test/house.js';
import { scenes } from '../../../packages/renderer/test/support/stage.js';
import { Overlays } from '../src/level/overlays/index.js';
import trees from '../src/samples/trees.js';

/** Across the first room, from floor to ceiling, 2.5 m before its door. */
const DIVIDER = [
  [-128, -80, 0],
  [128, -80, 0],
  [128, -80, 128],
  [-128, -80, 128],
];
let level;

export const draw = scenes({
  /** Looks at a door, through a hand-placed portal and past a mirror. */
  async gates(stage) {
    level ??= await house([
      { id: 1, corners: DIVIDER },
      { id: 2, corners: onWall(-4, 1.2), mirror: true },
    ]);
    const camera = createCamera(stage.scene, { position: [0, 2, 7.5], fov: 1 });
    const view = createLevelView(stage.scene, level);
    const overlays = new Overlays(camera, level, view);
    overlays.choose(new Set(['portals']));
    stage.cameras = [camera];
    stage.owned.push(overlays, view);
  },

  /** The sample, some seconds in. */
  trees(stage, seconds) {
    const frame = trees(stage.renderer);
    frame(Number(seconds));
    stage.cameras = [];
    stage.beforeFrame = () => frame(0);
  },
});
