import { ZfxError } from '@zfx/core';
import { parseColor, type Color } from '../color.js';
import type { TextAlign, TextDirection } from './layout.js';

/** How text is set. Lengths are in its `unit`. */
export interface TextStyle {
  /** A family or several, as in CSS: `Inter, sans-serif`. Default `sans-serif`. */
  readonly font?: string;
  /** Default 16 pixels, or 0.25 metres. */
  readonly size?: number;
  /**
   * Text in `pixels`, which are CSS pixels, keeps its size on the screen and faces the camera.
   * Text in `metres` lies in its node's XY plane. Default `pixels`.
   */
  readonly unit?: 'pixels' | 'metres';
  /** 1 to 1000. Default `normal`, which is 400. */
  readonly weight?: number | 'normal' | 'bold';
  readonly italic?: boolean;
  readonly underline?: boolean;
  readonly strike?: boolean;
  /** A rim about the letters, which keeps them readable on any ground. Black by default. */
  readonly outline?: { readonly width: number; readonly color?: Color };
  /** Of each line in the box. `start` is left, or right in a right-to-left paragraph. Default `start`. */
  readonly align?: TextAlign;
  /** `auto` lets each paragraph's first letter decide. Default `auto`. */
  readonly direction?: TextDirection;
  /** The width of the box, at which lines wrap. By default the box is as wide as the longest line. */
  readonly maxWidth?: number;
  /** From one baseline to the next, as a multiple of `size`. Default 1.25. */
  readonly lineHeight?: number;
  /** The point of the box that lies on the node, as shares from its top left. By default the top, where `align` says. */
  readonly anchor?: readonly [number, number];
  /** Turns text in metres to face each camera. */
  readonly billboard?: boolean;
}

/** In the text's `unit`. */
export interface TextSize {
  /** Of the longest line. */
  readonly width: number;
  readonly height: number;
  readonly lines: number;
}

/** @internal */
export function sizeOf({ size, unit }: TextStyle): number {
  return size ?? (unit === 'metres' ? 0.25 : 16);
}

/** @internal Throws for what the browser would silently ignore, or that cannot be laid out. */
export function checkStyle(style: TextStyle): void {
  const { weight, maxWidth = Infinity, lineHeight = 1, outline, anchor = [0, 0] } = style;
  const need = (holds: boolean, name: keyof TextStyle, wanted: string): void => {
    if (holds) return;
    const value = style[name];
    const given = typeof value === 'object' ? JSON.stringify(value) : String(value);
    throw new ZfxError('renderer/bad-text', `Text needs ${wanted} for "${name}", not ${given}.`);
  };
  const size = sizeOf(style);
  need(size > 0 && Number.isFinite(size), 'size', 'a number above 0');
  need(
    typeof weight === 'number'
      ? weight >= 1 && weight <= 1000
      : [undefined, 'normal', 'bold'].includes(weight),
    'weight',
    'normal, bold or 1 to 1000',
  );
  need([undefined, 'pixels', 'metres'].includes(style.unit), 'unit', 'pixels or metres');
  need(
    [undefined, 'start', 'left', 'center', 'right'].includes(style.align),
    'align',
    'start, left, center or right',
  );
  need(maxWidth >= 0, 'maxWidth', 'a number from 0 up');
  need(lineHeight >= 0 && lineHeight < Infinity, 'lineHeight', 'a number from 0 up');
  need(
    !outline || (outline.width >= 0 && outline.width <= size),
    'outline',
    'a width from 0 to its size',
  );
  need(Number.isFinite(anchor[0] + anchor[1]), 'anchor', 'two numbers');
  if (typeof outline?.color === 'string') parseColor(outline.color);
}
