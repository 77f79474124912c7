// Round patterns that lie flat on a floor or a wall, as wide as their scale.
import * as s from '@zfx/render-device/shader';
import type { Steps } from '@zfx/renderer';
import { bell, centred, square } from './glows.js';

const SIXTH = Math.PI / 3;
/** Seconds. */
export const FLAKE_LIFE = 5;

/** A wave with a sharp front. */
export const RING: Steps = {
  surface({ color }, { uv }) {
    const radius = s.length(centred(uv));
    const wake = square(s.smoothstep(0.55, 0.95, radius));
    return { color: color.mul(square(wake).mul(s.oneMinus(s.smoothstep(0.93, 1, radius)))) };
  },
};

/** A snowflake in a patch of rime. Data: its angle, and the scene's time at its birth. */
export const FLAKE: Steps = {
  surface({ color }, { uv, object, scene }) {
    const gone = scene.time.sub(object.data.y).div(FLAKE_LIFE);
    const flare = square(s.saturate(s.oneMinus(gone.mul(8)))).mul(2);
    const strength = s.saturate(s.oneMinus(gone).mul(2)).mul(0.55).add(flare);
    const at = centred(uv).div(s.saturate(gone.mul(40)).mul(0.6).add(0.4));
    const radius = s.length(at);
    const turn = s.atan2(at.y, at.x.add(1e-5)).add(object.data.x);
    const angle = s.abs(s.mod(turn, SIXTH).sub(SIXTH / 2));
    const along = s.cos(angle).mul(radius);
    const aside = s.sin(angle).mul(radius);
    const left = s.saturate(s.oneMinus(radius));
    const stem = bell(aside, left.mul(0.04).add(0.012));
    const barb = s.fract(along.sub(aside.mul(0.6)).mul(4.5)).sub(0.5);
    const barbs = bell(barb, 0.12).mul(s.saturate(left.mul(0.36).sub(aside).mul(20)));
    const lace = s.max(stem, barbs).mul(s.smoothstep(0, 0.15, left));
    return { color: color.mul(lace.add(square(left).mul(0.55)).mul(strength)) };
  },
};

/** A pool of light in a ring of twelve ticks. Data: the share of them that is lit, and of the pool. */
export const DIAL: Steps = {
  surface({ color }, { uv, object }) {
    const at = centred(uv);
    const radius = s.length(at);
    const share = s
      .atan2(at.y, at.x.add(1e-5))
      .div(2 * Math.PI)
      .add(0.5);
    const ticks = s.smoothstep(0.05, 0.12, s.abs(s.fract(share.mul(12).add(0.5)).sub(0.5)));
    const band = s.oneMinus(s.smoothstep(0.035, 0.06, s.abs(radius.sub(0.8))));
    const lit = s.step(share, object.data.x).mul(0.9).add(0.1);
    const pool = square(s.saturate(s.oneMinus(radius))).mul(object.data.y);
    return { color: color.mul(ticks.mul(band).mul(lit).add(pool)) };
  },
};

/** A soft dark patch, which holds a figure to the floor where no lamp casts. Data: its strength. */
export const SHADE: Steps = {
  surface(_, { uv, object }) {
    const left = s.oneMinus(s.smoothstep(0.15, 1, s.length(centred(uv))));
    return { color: s.vec3(0, 0, 0.01), alpha: left.mul(object.data.x) };
  },
};
