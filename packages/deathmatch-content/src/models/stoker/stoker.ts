import type { ModelData } from '@zfx/assets';
import { Figure } from '../kit/figure.js';
import { addActions } from './actions.js';
import { paintBoiler, paintHead } from './body.js';
import { paintLimbs } from './limbs.js';
import { addLocomotion, standing } from './locomotion.js';
import { addJoints, postureOf } from './rig.js';
import { paintStandIn } from './stand-in.js';

export function buildStoker(hasStandIn: boolean): ModelData {
  const figure = new Figure('stoker');
  addJoints(figure);
  paintBoiler(figure);
  paintHead(figure);
  paintLimbs(figure);
  if (hasStandIn) paintStandIn(figure);
  figure.rest(postureOf(standing(0)));
  addLocomotion(figure);
  addActions(figure);
  return figure.finish();
}
