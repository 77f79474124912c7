import type { ReadonlySignal, Signal } from '@preact/signals';
import type { Warning } from '@zfx/core';
import type { Level, LevelDocument, MapPoint } from '@zfx/level';
import type { CompileStage } from '@zfx/level-compiler';

/** `waiting` is for edits to pause. `idle` has nothing to compile, or is switched off. */
export type CompilerStage = 'idle' | 'waiting' | CompileStage | 'done' | 'failed';

export interface Compiled {
  /** What it was compiled from. It is out of date unless this is the editor's own, by identity. */
  readonly document: LevelDocument;
  readonly level: Level;
  readonly light: 'unlit' | 'draft' | 'final';
}

/** Compiles the open level in a worker as it is edited. */
export interface Compiler {
  /** Whether edits start a compile. `require` works either way. */
  readonly automatic: Signal<boolean>;
  /** Of the final light. */
  readonly quality: Signal<'draft' | 'normal' | 'high'>;
  readonly stage: ReadonlySignal<CompilerStage>;
  /** Of the stage, from 0 to 1. */
  readonly progress: ReadonlySignal<number>;
  /** The latest result, kept while a newer one is made. Opening another level clears it. */
  readonly compiled: ReadonlySignal<Compiled | undefined>;
  /** In map space: the way from an entity out to the void. */
  readonly leak: ReadonlySignal<readonly MapPoint[] | undefined>;
  readonly warnings: ReadonlySignal<readonly CompileWarning[]>;
  /** Why the stage is `failed`. */
  readonly error: ReadonlySignal<string | undefined>;
  /** Compiles now, if need be, and waits until the level as it then stands has this much light. */
  require(light: Compiled['light']): Promise<Compiled>;
  /** Holds back visibility and light until then, to leave the processor to something urgent. */
  deferLight(until: Promise<unknown>): void;
  dispose(): void;
}

export interface CompileWarning extends Warning {
  /** The entity, brush, patch, polygon, mesh or portal of `compiled.document` that it is about. */
  readonly subject?: object;
}
