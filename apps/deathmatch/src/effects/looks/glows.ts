// Light that hangs in the air. Each is a flat quad that its shader turns to the camera and paints.
import * as s from '@zfx/render-device/shader';
import type { Expr } from '@zfx/render-device/shader';
import type { Steps, ViewInputs } from '@zfx/renderer';

type Float = Expr<'f32'>;

export const square = (x: Float): Float => x.mul(x);
/** 1 at 0, and falling smoothly to a third at `width`. */
export const bell = (x: Float, width: number | Float): Float =>
  s.exp(square(x.div(width)).negate());
export const centred = (uv: Expr<'vec2'>): Expr<'vec2'> => uv.mul(2).sub(1);

const screenAxis = (view: ViewInputs, row: number): Expr<'vec3'> =>
  s.normalize(s.vec3(view.view.at(0).at(row), view.view.at(1).at(row), view.view.at(2).at(row)));
const corner = (): Expr<'vec2'> => s.attribute('uv', 'vec2');
/** Safe for a vector of no length, as when a ribbon is seen end on. */
const unit = (v: Expr<'vec3'>): Expr<'vec3'> => v.div(s.max(s.length(v), 1e-6));
/** Whitens what is brightest, as a hot core looks. */
const cored = (color: Expr<'vec3'>, core: Float): Expr<'vec3'> =>
  color.add(s.max(color.x, color.z).mul(core));

/** A round glow as wide as its scale. Data: how much of a six-pointed star it is, and its angle. */
export const FLARE: Steps = {
  world(_, { object, view }) {
    const at = corner().sub(0.5).mul(object.scale.x);
    const toEye = view.position.sub(object.origin);
    // Drawn nearer, so that the floor or the wall behind it does not cut it.
    const nearer = s.min(object.scale.x.mul(0.3).div(s.max(s.length(toEye), 1e-3)), 0.4);
    const across = screenAxis(view, 0).mul(at.x).add(screenAxis(view, 1).mul(at.y));
    return { position: object.origin.add(toEye.mul(nearer)).add(across.mul(s.oneMinus(nearer))) };
  },
  surface({ color }, { uv, object }) {
    const at = centred(uv);
    const radius = s.length(at);
    const left = s.saturate(s.oneMinus(radius));
    const angle = s.atan2(at.y, at.x.add(1e-5)).add(object.data.y);
    const rays = bell(s.sin(angle.mul(3)).mul(radius), left.mul(0.11).add(1e-3)).mul(left);
    const star = rays.add(bell(radius, 0.16)).mul(object.data.x);
    const halo = square(square(left)).mul(0.6).add(square(left).mul(0.12));
    return { color: color.mul(halo).add(cored(color, s.f32(0.3)).mul(star)) };
  },
};

/** From its origin along its data's vector, as wide as its data's last number. */
const ribbon: Steps['world'] = (_, { object, view }) => {
  const along = object.data.xyz;
  const side = unit(s.cross(along, view.position.sub(object.origin)));
  const aside = side.mul(corner().x.sub(0.5).mul(object.data.w));
  return { position: object.origin.add(along.mul(corner().y)).add(aside) };
};

/** A ribbon that narrows and fades away from its origin. */
export const TRAIL: Steps = {
  world: ribbon,
  surface({ color }, { uv }) {
    const left = s.saturate(s.oneMinus(uv.y));
    const across = centred(uv).x.div(left.add(0.05));
    const glow = color.mul(bell(across, 0.5).mul(0.5));
    return { color: glow.add(cored(color, s.f32(0.35)).mul(bell(across, 0.16))).mul(left) };
  },
};

/** A ribbon: a core, in two strands that unwind. Its scale is 1 plus the share of its life gone. */
export const BEAM: Steps = {
  world: ribbon,
  surface({ color }, { uv, object }) {
    const age = object.scale.x.sub(1);
    const left = s.saturate(s.oneMinus(age));
    const metres = uv.y.mul(s.length(object.data.xyz));
    const across = centred(uv).x;
    const opened = s.smoothstep(0, 5, metres).mul(0.8).add(0.2);
    const core = bell(across, square(left).mul(0.1).mul(opened).add(0.008)).mul(square(left));
    const glow = bell(across, opened.mul(0.34)).mul(square(left)).mul(0.22);
    const phase = metres.mul(3.4).sub(age.mul(5));
    const swing = s.sin(phase).mul(opened).mul(age.mul(0.5).add(0.3));
    const near = s.cos(phase).mul(0.35);
    const strands = bell(across.sub(swing), 0.04)
      .mul(near.add(0.6))
      .add(bell(across.add(swing), 0.04).mul(near.negate().add(0.6)));
    return {
      color: cored(color, s.f32(0.6))
        .mul(core)
        .add(color.mul(glow.add(strands.mul(left)))),
    };
  },
};

/** An upright flame that stands on its origin, as high as its scale. Data: a phase of its own. */
export const FLAME: Steps = {
  world(_, { object, view }) {
    const right = unit(s.cross(s.vec3(0, 1, 0), view.position.sub(object.origin)));
    const at = right.mul(corner().x.sub(0.5).mul(0.9)).add(s.vec3(0, corner().y, 0));
    return { position: object.origin.add(at.mul(object.scale.x)) };
  },
  surface({ color }, { uv, object, scene }) {
    const time = scene.time.add(object.data.x);
    const tongue = (offset: number, height: number, width: number, pace: number): Float => {
      const tall = s
        .sin(time.mul(pace * 1.3).add(offset * 9))
        .mul(0.1 * height)
        .add(height);
      const up = s.saturate(uv.y.div(tall));
      const wave = s.sin(up.mul(5).sub(time.mul(pace))).mul(0.13);
      const ripple = s.sin(up.mul(11).sub(time.mul(pace * 1.7))).mul(0.04);
      const across = centred(uv).x.sub(offset).add(wave.add(ripple).mul(up));
      const half = s
        .sqrt(up)
        .mul(s.pow(s.oneMinus(up), 1.4))
        .mul(width * 3);
      return s.saturate(half.sub(s.abs(across)).div(width));
    };
    const heat = s.max(
      tongue(0, 0.9, 0.5, 7),
      s.max(tongue(-0.36, 0.56, 0.3, 8.3), tongue(0.36, 0.62, 0.3, 9.1)).mul(0.7),
    );
    const red = s.vec3(1, 0.1, 0.005);
    const orange = s.vec3(0.7, 0.4, 0.02).mul(s.smoothstep(0.2, 0.42, heat));
    const yellow = s.vec3(0.8, 0.9, 0.3).mul(s.smoothstep(0.55, 0.85, heat));
    return { color: color.mul(red.add(orange).add(yellow)), alpha: s.smoothstep(0, 0.14, heat) };
  },
};

/** A column of rising streaks, on a cylinder. Data: the share of its life gone. */
export const COLUMN: Steps = {
  surface({ color, normal }, { position, object, toEye, uv }) {
    const up = s.saturate(position.y.sub(object.origin.y).div(object.scale.y).add(0.5));
    const turn = uv.x.mul(2 * Math.PI);
    const streaks = s.sin(turn.mul(13)).mul(s.sin(turn.mul(5).add(object.data.x.mul(4))));
    const fade = s.pow(s.oneMinus(up), streaks.mul(3).add(4.2));
    const edge = s
      .oneMinus(s.abs(s.dot(normal, toEye)))
      .mul(0.75)
      .add(0.25);
    return { color: color.mul(fade.mul(edge)) };
  },
};
