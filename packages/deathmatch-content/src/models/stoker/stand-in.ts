import type { Figure } from '../kit/figure.js';
import { mixPaints } from '../kit/paints.js';
import { forward, lathe, place, rod } from '../kit/shapes.js';
import { FOREARM, LEG_BONE, SIDES, UPPER_ARM } from './rig.js';

/** A coarse stoker, with a barrel in its hand, that lies just within the fine one. */
export function paintStandIn(figure: Figure): void {
  const { standIn } = mixPaints();
  figure.brush('chest')(
    standIn,
    lathe(7, [0, -0.33, 0.27, -0.17, 0.345, 0.07, 0.25, 0.3, 0, 0.43]),
    place(rod(3, 0.05, 0.2, 0.74), [-0.15, 0, 0.33]),
  );
  figure.brush('head')(standIn, lathe(6, [0, -0.06, 0.19, 0.03, 0.185, 0.21, 0, 0.335]));
  figure.brush('socket')(standIn, forward(lathe(3, [0.05, -0.12, 0.03, 0.5]), [0, 0.16, 0]));
  for (const [side] of SIDES) {
    const on = (joint: string): ReturnType<Figure['brush']> => figure.brush(`${joint}.${side}`);
    on('arm')(standIn, lathe(3, [0.075, 0.03, 0.04, -UPPER_ARM]));
    on('forearm')(standIn, lathe(4, [0, 0.02, 0.09, -0.17, 0, -FOREARM - 0.05]));
    on('thigh')(standIn, lathe(4, [0, 0.05, 0.085, -0.06, 0, -LEG_BONE - 0.05]));
    on('shin')(standIn, lathe(4, [0, 0.04, 0.105, -0.22, 0, -LEG_BONE - 0.1]));
    on('foot')(standIn, forward(lathe(4, [0, -0.11, 0.06, 0, 0, 0.22]), [0, -0.07, 0]));
  }
}
