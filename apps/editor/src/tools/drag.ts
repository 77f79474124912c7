import type { Brush } from '@zfx/level';
import { brushEdges, Refusal } from '../geometry/index.js';
import { AXES, withAxis, type Point } from '../geometry/vectors.js';
import { COLORS } from '../views/colors.js';
import type { Overlay, OverlayStyle, ToolDrag, ToolPointer, View } from '../views/types.js';
import { attempt, type Feedback, type Kit } from './kit.js';

/** More brushes than this are outlined by their box. */
const MAX_OUTLINED = 64;

/** One position of a drag. */
export interface DragStep extends Omit<Feedback, 'refusal'> {
  /** Steps with the same key are the same edit, which is not made again. */
  key: string;
  /** Edits the level as it was when the drag began. Absent if there is nothing to do. */
  edit?: (() => unknown) | undefined;
}

/** A drag that is one step of the history. While it is refused, the last valid shape stays. */
export function editingDrag(
  kit: Kit,
  label: string,
  stepAt: (pointer: ToolPointer) => DragStep | undefined,
): ToolDrag {
  const { editor } = kit;
  const transaction = editor.begin(label);
  const feedback: Feedback = (kit.feedback = {});
  let lastKey: string | undefined;

  const refuse = (reason: string | undefined): void => {
    feedback.refusal = reason;
    if (reason !== undefined) kit.say(reason, 'refusal');
    else if (editor.message.peek()?.kind === 'refusal') editor.message.value = undefined;
  };
  const move = (pointer: ToolPointer): void => {
    const step = attempt(() => stepAt(pointer));
    if (step instanceof Refusal) {
      lastKey = undefined;
      refuse(step.message);
    } else if (step) {
      feedback.readout = step.readout;
      feedback.draw = step.draw;
      feedback.outline = step.outline;
      if (step.key === lastKey) return;
      lastKey = step.key;
      const accepted = transaction.update(step.edit ?? (() => true));
      refuse(accepted ? undefined : (editor.message.peek()?.text ?? 'That cannot be done.'));
    }
  };
  return {
    move,
    end(pointer) {
      move(pointer);
      kit.feedback = undefined;
      transaction.commit();
      if (feedback.refusal !== undefined) refuse(feedback.refusal);
    },
    cancel() {
      kit.feedback = undefined;
      transaction.cancel();
      refuse(undefined);
    },
  };
}

/** A drag that changes only what a tool keeps for itself. */
export function plainDrag(
  kit: Kit,
  follow: (pointer: ToolPointer) => Feedback | undefined,
  { end, cancel }: { end?: (pointer: ToolPointer) => void; cancel?: () => void } = {},
): ToolDrag {
  kit.feedback = {};
  return {
    move: (pointer) => void (kit.feedback = follow(pointer) ?? {}),
    end(pointer) {
      follow(pointer);
      kit.feedback = undefined;
      end?.(pointer);
    },
    cancel() {
      kit.feedback = undefined;
      cancel?.();
    },
  };
}

export function outlineBrush(overlay: Overlay, brush: Brush, style: OverlayStyle): void {
  for (const [from, to] of brushEdges(brush)) overlay.line(from, to, style);
}

export function drawFeedback(kit: Kit, overlay: Overlay, view: View): void {
  const { draw, readout, refusal, outline } = kit.feedback ?? {};
  draw?.(overlay, view);
  if (refusal === undefined) {
    if (readout) overlay.readout(readout);
    return;
  }
  const style = { color: COLORS.refused, width: 2.5 };
  const brushes = outline ? [] : kit.selectedBrushes();
  const box = outline ?? kit.selectionBox();
  if (brushes.length > 0 && brushes.length <= MAX_OUTLINED) {
    for (const { brush } of brushes) outlineBrush(overlay, brush, style);
  } else if (box) overlay.box(box, style);
  overlay.readout(refusal, style);
}

export function numberText(value: number): string {
  return String(Math.round(value * 100) / 100);
}

export function signedText(value: number): string {
  return `${value > 0 ? '+' : ''}${numberText(value)}`;
}

/** Such as `X +32  Z -16`. */
export function offsetText(offset: Point): string {
  const moved = AXES.filter((axis) => offset[axis] !== 0);
  return moved.map((axis) => `${'XYZ'[axis]} ${signedText(offset[axis])}`).join('  ');
}

export const AXIS_COLORS = [COLORS.x, COLORS.y, COLORS.z] as const;

/** The way that a drag has come, one axis at a time. */
export function drawTrail(overlay: Overlay, from: Point, offset: Point): void {
  let at = from;
  for (const axis of AXES) {
    const next = withAxis(at, axis, at[axis] + offset[axis]);
    if (offset[axis] !== 0) overlay.line(at, next, { color: AXIS_COLORS[axis], dashed: true });
    at = next;
  }
}
