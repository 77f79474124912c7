import type { FileSource } from '@zfx/assets';
import { ZfxError, type Warning } from '@zfx/core';
import type { LevelDocument } from '@zfx/level';
import { scanTextures, warningOf } from '../textures/scan.js';
import type { TextureSource } from '../textures/types.js';
import type { Picked } from './disk.js';
import type { DraftContent } from './draft-store.js';
import { parseLevel, withTextures, type ReadLevel } from './read-level.js';
import { save } from './saving.js';
import { counted, listNames, type Session } from './session.js';
import { baseName, sortFiles, unpack, type FileKind } from './sort-files.js';

/** Milliseconds. The unused textures beside a map can wait for those that it draws. */
const SCAN_DELAY = 1500;

export interface Taking extends Picked {
  readonly path?: string | undefined;
  /** The page's parameter that names it. */
  readonly link?: string | undefined;
}

/** Asks about unsaved work, if there is any. */
export async function mayReplace(session: Session): Promise<boolean> {
  const { editor, ask } = session.options;
  // A save under way needs this level's textures, and its picker has emptied the file already.
  await session.saves;
  if (!editor.dirty.peek()) return true;
  const choice = await ask({
    title: `Save ${session.identity.peek().name}?`,
    text: 'It has changes that will be lost otherwise.',
    choices: ['Save', 'Don’t save'],
  });
  if (choice !== 0) return choice === 1;
  const isSaved = await session.attempt('The level was not saved', () => save(session, false));
  // It can be edited while it is being written.
  return isSaved && mayReplace(session);
}

export async function take(
  session: Session,
  taking: Taking,
  kinds: readonly FileKind[],
): Promise<boolean> {
  const warnings: Warning[] = [];
  const files = taking.path === undefined ? await unpack(taking.files, warnings) : taking.files;
  const { kind, paths } = await sortFiles(files, kinds, taking.path);
  if (kind === 'textures') return addTextures(session, files, warnings);
  const question = {
    title: `Which ${kind}?`,
    text: `There are ${paths.length} among these files.`,
    choices: paths,
  };
  const choice = paths.length === 1 ? 0 : await session.options.ask(question);
  if (choice === undefined) return false;
  const path = paths[choice];
  return kind === 'level'
    ? openLevel(session, { ...taking, files }, path, warnings)
    : placeModel(session, files, path, warnings);
}

/** All is read before the open level is touched, so a bad file changes nothing. */
async function openLevel(
  session: Session,
  { files, targets, link }: Taking,
  path: string,
  warnings: Warning[],
): Promise<boolean> {
  const { editor, textures } = session.options;
  const name = baseName(path);
  const readTextures = async (document: LevelDocument): Promise<TextureSource[]> => {
    try {
      const read = await session.during('Reading textures', () => withTextures(document, files));
      warnings.push(...read.warnings);
      return read.sources;
    } catch (error) {
      warnings.push(warningOf(error));
      return [];
    }
  };
  const [parsed, level] = await session.during(`Opening ${name}`, async () => {
    const file = parseLevel(await files.read(path), path);
    const { document } = file;
    warnings.push(...file.warnings);
    // Images that a level holds are part of the work. Those beside it can follow its first picture.
    const read: ReadLevel = document.textures
      ? await withTextures(document, files)
      : { document, sources: [], warnings: [], readLater: () => readTextures(document) };
    return [file, read] as const;
  });
  if (!(await mayReplace(session))) return false;
  session.replace(level, { name, link, isPristine: link !== undefined });
  if (parsed.isOurs) session.target = targets?.get(path);
  const opened = editor.opened.peek();
  await textures.coming;
  if (editor.opened.peek() !== opened) return true;

  const drawn = session.packer.drawn(level.document);
  const missing = drawn.filter((each) => !textures.has(each));
  warnings.push(...level.warnings);
  if (missing.length > 0) {
    const message = `${counted(missing.length, 'texture')} not found: ${listNames(missing)}. Drop their images, folder or WAD files on the page.`;
    warnings.unshift({ code: 'level/missing-texture', message });
  }
  if (warnings.length > 0) session.tell(`Opened ${name}`, warnings);

  const withFolders = drawn.some((each) => each.includes('/'));
  const listOthers = async (): Promise<void> => {
    const { sources } = await scanTextures(files, { origin: 'level', withFolders });
    if (sources.length > 0 && editor.opened.peek() === opened) textures.extendLevel(sources);
  };
  // They are only an offer, and what the level needed of them has had its warning.
  setTimeout(() => void listOthers().catch(() => {}), SCAN_DELAY);
  return true;
}

async function placeModel(
  session: Session,
  files: FileSource,
  path: string,
  warnings: Warning[],
): Promise<boolean> {
  const { editor, textures, placeAt } = session.options;
  const [x, y, z] = placeAt?.() ?? [0, 0, 0];
  const read = await session.during(`Importing ${baseName(path)}`, async () =>
    (await import('./import-model.js')).importModel(files, path, textures),
  );
  textures.extendLevel(read.sources);
  if (!editor.placeModel(read.model, [x, y, z])) return false;
  session.tell(`Placed ${baseName(path)}`, [...warnings, ...read.warnings]);
  return true;
}

async function addTextures(
  session: Session,
  files: FileSource,
  warnings: Warning[],
): Promise<boolean> {
  const { editor, textures } = session.options;
  await textures.coming;
  const [opened, before] = [editor.opened.peek(), textures.remember()];
  const { names, warnings: faults } = await session.during('Adding textures', () =>
    textures.add(files),
  );
  // A level's file holds the images that it draws, so they are part of the work.
  const drawn = session.packer.drawn(editor.document.peek());
  const inUse = new Set(drawn.map((name) => textures.source(name)?.entry.name));
  const changed = names.filter((name) => inUse.has(name));
  if (changed.length > 0 && editor.opened.peek() === opened) {
    const after = textures.remember();
    const label = `Change ${changed.length === 1 ? 'the image' : 'the images'} of ${listNames(changed)}`;
    editor.record(label, { undo: () => before(changed), redo: () => after(changed) });
  }
  if (names.length === 1) editor.texture.value = names[0];
  const title =
    names.length > 0 ? `Added ${counted(names.length, 'texture')}` : 'No texture was added';
  session.tell(title, [...warnings, ...faults], listNames(names) || undefined);
  return names.length > 0;
}

export async function readDraft({ draft, text, textures }: DraftContent): Promise<ReadLevel> {
  if (typeof text !== 'string' && !(text instanceof Blob)) {
    throw new ZfxError('editor/bad-autosave', 'its text is missing', { file: draft.name });
  }
  const { document } = parseLevel(new Uint8Array(await new Blob([text]).arrayBuffer()), draft.name);
  const level = await withTextures({
    ...document,
    textures: [...(document.textures ?? []), ...textures.map(({ embedded }) => embedded)],
  });
  const stored = new Map(textures.map((each) => [each.embedded, each]));
  const sources = level.sources.map((source) => {
    const { origin, collection } = stored.get(source.embedded!) ?? source.entry;
    return { ...source, entry: { ...source.entry, origin, collection } };
  });
  return { ...level, sources };
}
