import { computed } from '@preact/signals';
import { createDropSource, createHttpSource, createMemorySource } from '@zfx/assets';
import { decodeText, ZfxError } from '@zfx/core';
import { ARENAS } from '@zfx/deathmatch-content/arenas';
import { readOwnFile } from '../workers/own-file.js';
import { ARENA_SOURCES } from './arenas.js';
import { Autosave } from './autosave.js';
import { claim, hasLocks, type Claim } from './claim.js';
import { pickFiles, pickTarget, type Picked } from './disk.js';
import { mayReplace, readDraft, take } from './opening.js';
import { placePrefab, writePrefab } from './prefabs.js';
import { exportAs, save } from './saving.js';
import { Session, UNTITLED, type FilesOptions } from './session.js';
import type { FileKind } from './sort-files.js';
import type { Files } from './types.js';

/** Where `zfx play` serves a map's files, seen from this page. */
const SERVED_FILES = '../files/';
const ANY: readonly FileKind[] = ['level', 'model', 'textures'];
const TEXTURE_EXTENSIONS = ['png', 'jpg', 'jpeg', 'tga', 'bmp', 'webp', 'wad', 'lmp', 'zip', 'pk3'];
const NOT_OPENED = 'The file was not opened';

export function createFiles(options: FilesOptions): Files {
  const { editor, textures, ask } = options;
  const session = new Session(options);
  const autosave = new Autosave({
    editor,
    textures,
    packer: session.packer,
    identity: session.identity,
  });
  session.keepDownload = (name, text) => autosave.keepDownload(name, text);
  const end = new AbortController();

  const takePicked = (
    title: string,
    picking: Promise<Picked | undefined>,
    kinds: readonly FileKind[],
  ): Promise<boolean> =>
    session.attempt(title, async () => {
      const picked = await picking;
      return picked !== undefined && take(session, picked, kinds);
    });

  const openArena = (name: string, link?: string): Promise<boolean> =>
    session.attempt('The arena was not opened', async () => {
      const url = ARENA_SOURCES.get(name);
      if (!url)
        throw new ZfxError(
          'editor/no-arena',
          `the arenas are ${[...ARENA_SOURCES.keys()].join(' and ')}`,
        );
      const path = `${name}.zfxmap`;
      const bytes = await session.during(`Opening ${path}`, () => readOwnFile(url));
      return take(session, { files: createMemorySource({ [path]: bytes }), path, link }, ['level']);
    });

  /** So that no other tab uses a draft meanwhile. `work` tells whether it keeps the claim. */
  async function withDraft(
    id: string,
    work: (claimed: Claim) => Promise<boolean>,
  ): Promise<boolean> {
    const claimed = await claim(id);
    let isKept = false;
    try {
      if (!claimed) throw new ZfxError('editor/in-use', 'another tab has it open');
      return (isKept = await work(claimed));
    } finally {
      if (!isKept) claimed?.release();
      await autosave.refresh();
    }
  }

  async function start(): Promise<void> {
    const guard = (event: Event): unknown => editor.dirty.peek() && event.preventDefault();
    addEventListener('beforeunload', guard, { signal: end.signal });
    const parameters = new URLSearchParams(location.search);
    const [path, arena] = [parameters.get('open'), parameters.get('arena')];
    const link = path ? `open=${path}` : arena ? `arena=${arena}` : undefined;
    const content = await autosave.claim(link);
    const isRestored =
      content &&
      (await session.attempt('This tab’s autosave was not opened', async () => {
        const { name, dirty } = content.draft;
        const level = await readDraft(content);
        // The page takes edits while it starts.
        if (editor.dirty.peek()) return false;
        session.replace(level, { name, dirty, link });
        return true;
      }));
    if (!isRestored) {
      // It is left to be recovered, by a newer editor if need be.
      if (content) await autosave.adopt();
      const files = createHttpSource(SERVED_FILES);
      if (path) await session.attempt(NOT_OPENED, () => take(session, { files, path, link }, ANY));
      else if (arena) await openArena(arena, link);
    }
    autosave.start();
    await autosave.refresh();
  }

  return {
    name: computed(() => session.identity.value.name),
    busy: computed(() => session.tasks.value.at(-1)?.label),
    storageWarning: autosave.warning,
    autosavedAt: autosave.savedAt,
    recoverable: autosave.recoverable,
    arenas: ARENAS,
    start,
    async newLevel() {
      if (!(await mayReplace(session))) return false;
      session.replace(undefined, { name: UNTITLED, isPristine: true });
      return true;
    },
    open: (what = 'files') => takePicked(NOT_OPENED, pickFiles(what, { toWrite: true }), ANY),
    openArena: (name) => openArena(name),
    take: (files, path) => session.attempt(NOT_OPENED, () => take(session, { files, path }, ANY)),
    drop: (transfer) =>
      takePicked(
        NOT_OPENED,
        createDropSource(transfer).then((files) => ({ files })),
        ANY,
      ),
    save: () => session.attempt('The level was not saved', () => save(session, false)),
    saveAs: () => session.attempt('The level was not saved', () => save(session, true)),
    exportAs: (format) =>
      session.attempt('The level was not exported', () => exportAs(session, format)),
    importModel: () => takePicked('The model was not imported', pickFiles('files'), ['model']),
    importTextures: (what = 'files') =>
      takePicked('No texture was added', pickFiles(what, { accept: TEXTURE_EXTENSIONS }), [
        'textures',
      ]),
    saveText: (text, name, extension) =>
      session.attempt('The file was not saved', async () => {
        const target = await pickTarget(`${name}.${extension}`, name);
        await target?.write(text);
        return target !== undefined;
      }),
    async openText(extension) {
      let text: string | undefined;
      await session.attempt(NOT_OPENED, async () => {
        const { files } = (await pickFiles('files', { accept: [extension] })) ?? {};
        if (files) text = decodeText(await files.read((await files.list())[0]));
        return true;
      });
      return text;
    },
    async prefab() {
      let text: string | undefined;
      await session.attempt(
        'The prefab was not made',
        async () => (text = await writePrefab(session)) !== undefined,
      );
      return text;
    },
    placePrefab: (text, at) =>
      session.attempt('The prefab’s images were not read', () => placePrefab(session, text, at)),
    recover: (id) =>
      session.attempt('The work was not recovered', () =>
        withDraft(id, async (claimed) => {
          const content = await autosave.read(id);
          if (!content) throw new ZfxError('editor/no-autosave', 'another tab has discarded it');
          const level = await session.during(`Recovering ${content.draft.name}`, () =>
            readDraft(content),
          );
          if (!(await mayReplace(session))) return false;
          await autosave.remove();
          session.replace(level, { name: content.draft.name, dirty: true });
          // Without locks, its tab may still be open and writing to it.
          await autosave.adopt(hasLocks() ? claimed : undefined);
          return true;
        }),
      ),
    discard: (id) =>
      session.attempt('The work was not discarded', async () => {
        const question = {
          title: 'Discard this work?',
          text: 'It cannot be brought back.',
          choices: ['Discard'],
        };
        if ((await ask(question)) !== 0) return false;
        await withDraft(id, () => autosave.remove(id).then(() => false));
        return true;
      }),
    dispose() {
      end.abort();
      autosave.dispose();
      session.packer.dispose();
    },
  };
}
