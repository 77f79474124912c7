import { batch, signal } from '@preact/signals';
import { messageOf, type Warning } from '@zfx/core';
import type { Compiler } from '../compile/index.js';
import type { Editor } from '../model/index.js';
import type { TextureLibrary } from '../textures/index.js';
import type { Identity } from './autosave.js';
import type { Target } from './disk.js';
import { Packer } from './packer.js';
import type { ReadLevel } from './read-level.js';
import type { FilesHost } from './types.js';

/** In a notice. */
const LISTED_NAMES = 6;

export interface FilesOptions extends FilesHost {
  readonly editor: Editor;
  readonly textures: TextureLibrary;
  readonly compiler: Compiler;
}

export const UNTITLED = 'Untitled';

export function listNames(names: readonly string[]): string {
  const more = names.length - LISTED_NAMES;
  return names.slice(0, LISTED_NAMES).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** What opening and saving share: which file the level is, and what is under way. */
export class Session {
  readonly options: FilesOptions;
  readonly packer: Packer;
  readonly identity = signal<Identity>({ name: UNTITLED });
  readonly tasks = signal<readonly { readonly label: string }[]>([]);
  /** Where Save writes without asking. */
  target: Target | undefined;
  /** Keeps a copy of a level that is being downloaded. */
  keepDownload: ((name: string, text: string) => Promise<void>) | undefined;
  /** Settles when every save that was asked for has ended. */
  saves: Promise<unknown> = Promise.resolve();

  constructor(options: FilesOptions) {
    this.options = options;
    this.packer = new Packer(options.textures);
    this.identity.value = { name: UNTITLED, pristine: options.editor.document.peek() };
  }

  /** Turns a failure into a notice with this title. */
  async attempt(title: string, work: () => Promise<boolean>): Promise<boolean> {
    try {
      return await work();
    } catch (error) {
      this.options.notify({ kind: 'error', title, text: messageOf(error) });
      return false;
    }
  }

  async during<Result>(label: string, work: () => Promise<Result>): Promise<Result> {
    const task = { label };
    this.tasks.value = [...this.tasks.peek(), task];
    try {
      return await work();
    } finally {
      this.tasks.value = this.tasks.peek().filter((each) => each !== task);
    }
  }

  tell(title: string, warnings: readonly Warning[] = [], text?: string): void {
    this.options.notify({ kind: warnings.length > 0 ? 'warning' : 'info', title, text, warnings });
  }

  /** @param isPristine Whether the page's address alone would bring it back. */
  replace(
    level: ReadLevel | undefined,
    {
      name,
      link,
      dirty = false,
      isPristine = false,
    }: Identity & { dirty?: boolean; isPristine?: boolean },
  ): void {
    const { editor, textures, onOpen } = this.options;
    let drawn: Promise<void> | void = undefined;
    const coming =
      level?.readLater &&
      Promise.resolve()
        .then(() => drawn)
        .then(level.readLater);
    batch(() => {
      textures.setLevel(level?.sources ?? [], coming);
      editor.open(level?.document, { dirty });
      this.identity.value = {
        name,
        link,
        pristine: isPristine ? editor.document.peek() : undefined,
      };
    });
    this.target = undefined;
    if (link === undefined) {
      const address = new URL(location.href);
      for (const parameter of ['open', 'arena']) address.searchParams.delete(parameter);
      history.replaceState(history.state, '', address);
    }
    drawn = onOpen?.();
  }
}
