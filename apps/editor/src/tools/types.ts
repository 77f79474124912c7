import type { ReadonlySignal, Signal } from '@preact/signals';
import type { Tool } from '../views/types.js';

export type ToolId =
  | 'select'
  | 'brush'
  | 'room'
  | 'doorway'
  | 'vertex'
  | 'rotate'
  | 'scale'
  | 'clip'
  | 'polygon'
  | 'light'
  | 'spawn'
  | 'entity'
  | 'paint';

/** One control of the bar that shows the active tool's settings. */
export type ToolOption = {
  readonly label: string;
  /** Absent means always. */
  readonly shown?: ReadonlySignal<boolean>;
} & (
  | {
      readonly kind: 'number';
      readonly value: Signal<number>;
      readonly min: number;
      readonly max: number;
      readonly step: number;
    }
  | { readonly kind: 'toggle'; readonly value: Signal<boolean> }
  | {
      readonly kind: 'choice';
      readonly value: Signal<string>;
      readonly choices: ReadonlySignal<readonly { value: string; label: string }[]>;
    }
  | { readonly kind: 'button'; readonly run: () => void }
);

/** What a toolbar needs to know of a tool. */
export interface ToolInfo {
  readonly id: ToolId;
  readonly title: string;
  /** One line for the status bar: what the mouse and its modifiers do. */
  readonly hint: string;
  readonly options: readonly ToolOption[];
}

export type EditorTool = Tool & ToolInfo;
