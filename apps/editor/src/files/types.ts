import type { ReadonlySignal } from '@preact/signals';
import type { FileSource } from '@zfx/assets';
import type { Warning } from '@zfx/core';

/** All of its words are plain text. */
export interface Notice {
  readonly kind: 'info' | 'warning' | 'error';
  readonly title: string;
  readonly text?: string;
  readonly warnings?: readonly Warning[];
}

export interface Question {
  readonly title: string;
  readonly text: string;
  /** The first is the default. There may be many, such as the maps of a folder. */
  readonly choices: readonly string[];
}

/** What the page does for the files. */
export interface FilesHost {
  readonly notify: (notice: Notice) => void;
  /** Shows the choices and a Cancel button. Gives the index chosen, or undefined for Cancel. */
  readonly ask: (question: Question) => Promise<number | undefined>;
  /** Another level is now open: frame it. May settle once it has been drawn. */
  readonly onOpen?: () => Promise<void> | void;
  /** Where a dropped or imported model is to stand, in map space. Default: the origin. */
  readonly placeAt?: () => readonly [number, number, number];
}

/** Unsaved work that a closed or crashed tab left, or the copy of a download. */
export interface Recoverable {
  readonly id: string;
  readonly name: string;
  /** As from `Date.now()`. */
  readonly savedAt: number;
  readonly brushes: number;
  readonly downloaded?: boolean;
}

/**
 * No method rejects: a failure goes to `notify`, and the open level stays. Those that replace
 * unsaved work ask first. Each tells whether it was done. Call them straight from a click or a key.
 */
export interface Files {
  /** For the title: `Untitled` or `arena.zfxmap`. */
  readonly name: ReadonlySignal<string>;
  /** What is under way, such as `Opening e2m4.map`. */
  readonly busy: ReadonlySignal<string | undefined>;
  /** Why work is not being autosaved. Keep it in sight for as long as it is set. */
  readonly storageWarning: ReadonlySignal<string | undefined>;
  /** When the latest autosave was stored, as from `Date.now()`. */
  readonly autosavedAt: ReadonlySignal<number | undefined>;
  /** Unsaved work and then downloads, each newest first. */
  readonly recoverable: ReadonlySignal<readonly Recoverable[]>;
  /** The game's own. */
  readonly arenas: readonly { readonly name: string; readonly title: string }[];

  /**
   * Call once, before the page is `ready`. Brings back this tab's work after a reload, or opens
   * `?open=PATH` or `?arena=NAME`; then autosaves, and guards the closing of the tab.
   */
  start(): Promise<void>;
  newLevel(): Promise<boolean>;
  /** Shows a picker for files, or for a folder with a map and its textures. */
  open(what?: 'files' | 'folder'): Promise<boolean>;
  openArena(name: string): Promise<boolean>;
  /** Opens a level, or else places a model, or else adds textures: whichever the files hold. */
  take(files: FileSource, path?: string): Promise<boolean>;
  /** `take` for a drop. Call it during the `drop` event. */
  drop(transfer: DataTransfer): Promise<boolean>;
  save(): Promise<boolean>;
  saveAs(): Promise<boolean>;
  exportAs(format: 'map' | 'zfxlevel' | 'glb'): Promise<boolean>;
  /** Each shows a picker. */
  importModel(): Promise<boolean>;
  importTextures(what?: 'files' | 'folder'): Promise<boolean>;
  /** For prefabs. `extension` has no dot. */
  saveText(text: string, name: string, extension: string): Promise<boolean>;
  openText(extension: string): Promise<string | undefined>;
  /** The selection as a prefab, with the images that it draws and that the editor itself lacks. */
  prefab(): Promise<string | undefined>;
  /** Pastes a prefab, and adds those of its images whose names are free. */
  placePrefab(text: string, at: readonly [number, number, number]): Promise<boolean>;
  recover(id: string): Promise<boolean>;
  discard(id: string): Promise<boolean>;
  dispose(): void;
}
