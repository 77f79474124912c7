import { costResult, type Result } from '../../result.js';

/** Milliseconds for any one step. */
export const PATIENCE = 120_000;

interface Signal<Value> {
  readonly value: Value;
  subscribe(listener: (value: Value) => void): () => void;
}

interface Item {
  readonly id: number;
  readonly kind: string;
  readonly role?: string;
}

/** What is used of the page's `zfxEditor`. */
export interface Exposed {
  readonly editor: {
    readonly document: Signal<{ entities: { brushes: object[] }[] }>;
    readonly selection: Signal<{ objects: ReadonlySet<number> }>;
    readonly opened: Signal<number>;
    items(): Iterable<Item>;
    item(id: number): Item | undefined;
    idOf(node: object): number;
    verticesOf(id: number): readonly number[][];
    targetOf(id: number): number | undefined;
    parentOf(id: number): number | undefined;
    labelOf(id: number): string;
    enterGroup(id: number): void;
    select(ids: number[]): void;
    move(offset: number[]): boolean;
  };
  readonly views: {
    readonly all: {
      perspective: {
        width: number;
        height: number;
        pick(x: number, y: number, options: object): Item | undefined;
      };
    };
    setViewpoint(position: number[], forward: number[]): void;
    frame(box: number[]): void;
    drawn(): Promise<void>;
    settled(): Promise<void>;
  };
  readonly compiler: {
    readonly compiled: Signal<{ document: object; light: string } | undefined>;
    readonly stage: Signal<string>;
  };
  readonly play: {
    readonly state: Signal<string>;
    readonly isPrepared: Signal<boolean>;
    start(): Promise<void>;
    stop(): void;
  };
}

export function budgetRow(name: string, ours: number, budget: number): Result {
  return costResult({ name, unit: 'ms', ours, peer: budget, peerName: 'budget', target: 1 });
}
