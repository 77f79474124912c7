import type { Progress, Warning } from '@zfx/core';
import type { EnginePoint, Level } from '@zfx/level';
import type { LightQuality } from './light/quality.js';

/** In the order in which they run. */
export type CompileStage = 'geometry' | 'visibility' | 'draft' | 'light';

export interface CompileProgress extends Progress {
  readonly stage: CompileStage;
  /** Of this stage, from 0 to 1. It never falls. */
  readonly fraction: number;
}

export interface CompileOptions {
  /** From `loadLevelTextures`. Their sizes place them on faces, and their colours tint the light. */
  readonly textures?: Level['textures'] | undefined;
  /** False leaves the level unlit. Default `normal`. */
  readonly light?: LightQuality | false | undefined;
  /** The work that visibility may take, as a multiple of the default. `Infinity` lifts the limit. */
  readonly visibilityBudget?: number | undefined;
  /** Threads beside the one that compiles. Default: enough to use every core. */
  readonly workers?: number | undefined;
  /** Rejects the compile with its reason. */
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: CompileProgress) => void) | undefined;
  /** Gets the level before its final light: unlit, then with a draft that is made only for this. */
  readonly onPreview?: ((preview: CompilePreview) => void) | undefined;
}

/** What a preview and a result have alike. */
export interface CompileOutput {
  readonly level: Level;
  readonly warnings: Warning[];
  /** If the level leaks: a way from one of its entities out to the void. */
  readonly leak?: EnginePoint[];
}

/** A whole level, with visibility, to show until the final light is there. */
export interface CompilePreview extends CompileOutput {
  readonly kind: 'unlit' | 'draft';
}

export interface CompileResult extends CompileOutput {
  readonly figures: CompileFigures;
}

export interface CompileFigures {
  readonly sealed: boolean;
  /** The cells between which visibility is worked out. */
  readonly leaves: number;
  readonly portals: number;
  readonly triangles: number;
  /** The mean share of leaves that may be seen from a leaf. */
  readonly visibleShare: number;
  /** False if visibility ran out of budget, and is looser than it could be. */
  readonly fullVisibility: boolean;
  readonly seconds: number;
  /** Of the stages that ran. */
  readonly stageSeconds: Partial<Record<CompileStage, number>>;
}
