import { parseColor } from '@zfx/renderer';
import { COLORS } from '../colors.js';
import type { Look } from '../contents/contents.js';
import { LAYER, ORDER } from './layers.js';
import type { Materials } from './materials.js';
import type { Coat } from './parts.js';

/**
 * Shares of the distance from the eye. Where things lie in one plane, outlines are seen before
 * the selection, that before the lit level, and that before plain surfaces.
 */
export const PUSH = { outline: -0.003, mark: -0.002, selected: -0.001, surface: 0.001 } as const;

const TOOL_OPACITY = 0.35;
const GHOST_OPACITY = 0.14;
const SELECTED_TINT = 0.3;
const INACTIVE_BRIGHTNESS = 0.3;
/** CSS pixels. Copies of a line that are shifted so make it bold. */
const BOLD = [
  [-0.4, -0.4],
  [0.4, 0.4],
  [0.4, -0.4],
  [-0.4, 0.4],
] as const;

function withAlpha(color: string, alpha: number): number[] {
  return parseColor(color).with(3, alpha);
}

export interface SurfaceStyle {
  readonly texture: string;
  readonly paint: string | undefined;
  readonly isTranslucent: boolean;
  readonly isCut: boolean;
}

export function surfaceCoats(materials: Materials, look: Look, style: SurfaceStyle): Coat[] {
  const color = parseColor(style.paint ?? '#fff');
  if (style.isTranslucent) color[3] = TOOL_OPACITY;
  if (look === 'ghost') color[3] = GHOST_OPACITY;
  if (look === 'inactive') for (let i = 0; i < 3; i++) color[i] *= INACTIVE_BRIGHTNESS;
  const isSelected = look === 'selected';
  // A trigger or a clip brush often lies against a wall, and should show on it.
  const push = isSelected || color[3] < 1 ? PUSH.selected : PUSH.surface;
  return [
    {
      material: materials.surface(style.texture),
      color,
      layers: style.isCut ? LAYER.shell : LAYER.solid,
      order: ORDER.surfaces,
      data: [isSelected ? SELECTED_TINT : 0, 0, 0, push],
    },
  ];
}

/** @param through How strongly it shows behind walls. */
export function boldCoats(materials: Materials, color: string, through = 0.14): Coat[] {
  const order = ORDER.lines + 1;
  const { outline } = LAYER;
  const faint = withAlpha(color, through);
  return [
    { material: materials.through, color: faint, layers: outline, order },
    ...BOLD.flatMap(([x, y]): Coat[] => [
      { material: materials.outline, color, layers: outline, order, data: [x, y, 0, PUSH.outline] },
      { material: materials.through, color, layers: LAYER.flat, order, data: [x, y, 0, 0] },
    ]),
  ];
}

export function outlineCoats(materials: Materials, look: Look, color: string): Coat[] {
  if (look === 'selected') return boldCoats(materials, COLORS.selection);
  const isPlain = color === COLORS.brush || color === COLORS.detail || color === COLORS.group;
  const shown = look === 'normal' ? color : COLORS.inactive;
  const common = { material: materials.outline, order: ORDER.lines };
  const coats: Coat[] = [
    {
      ...common,
      color: withAlpha(shown, isPlain ? 0.3 : 0.7),
      layers: LAYER.outline,
      data: [0, 0, 1, PUSH.outline],
    },
  ];
  if (look === 'ghost') return coats;
  // What is neither a wall nor out of reach is drawn last, so that it stands out among walls.
  const order = ORDER.lines - (look === 'inactive' ? 2 : isPlain ? 1 : 0);
  const flat = withAlpha(shown, isPlain ? 0.24 : 0.7);
  return [...coats, { ...common, order, color: flat, layers: LAYER.flat }];
}
