import { ZfxError, type Warning } from '@zfx/core';
import { writeMap } from '@zfx/level/map';
import { hasShapes } from '../compile/compiler.js';
import { Caller } from '../workers/calls.js';
import { pickTarget, type Target } from './disk.js';
import { startFileWorker } from './packer.js';
import { counted, listNames, type Session } from './session.js';
import { withoutExtension } from './sort-files.js';
import type { FileJobs } from './worker.js';

interface Written {
  readonly bytes: Uint8Array | string;
  readonly warnings: readonly Warning[];
}

const DESCRIPTIONS = { map: 'Quake map', zfxlevel: 'Compiled ZFX level', glb: 'glTF model' };

const nameWith = (session: Session, extension: string): string =>
  `${withoutExtension(session.identity.peek().name)}.${extension}`;

/** In turn, or a slow save could write an older level over that of a quick one. */
export function save(session: Session, asksWhere: boolean): Promise<boolean> {
  const saved = session.saves.then(() => saveNow(session, asksWhere));
  session.saves = saved.catch(() => {});
  return saved;
}

async function chooseTarget(session: Session, asksWhere: boolean): Promise<Target | undefined> {
  const { target } = session;
  if (target && !asksWhere) {
    if (!(await target.hasChanged())) return target;
    const choice = await session.options.ask({
      title: `${target.name} has changed on disk`,
      text: 'Another tab or program has written to it. Saving over it loses those changes.',
      choices: ['Save as…', 'Save over it'],
    });
    if (choice !== 0) return choice === 1 ? target : undefined;
  }
  return pickTarget(nameWith(session, 'zfxmap'), 'ZFX level');
}

async function saveNow(session: Session, asksWhere: boolean): Promise<boolean> {
  const { editor } = session.options;
  const [document, opened] = [editor.document.peek(), editor.opened.peek()];
  const target = await chooseTarget(session, asksWhere);
  if (!target) return false;
  let note: string | undefined;
  const missing = await session.during(`Saving ${target.name}`, async () => {
    const file = await session.packer.file(document);
    if (editor.opened.peek() !== opened)
      throw new ZfxError('editor/closed', 'another level was opened meanwhile');
    await target.write(file.text);
    if (target.isDownload) {
      const keeping = session.keepDownload?.(target.name, file.text).then(
        () => true,
        () => false,
      );
      note = (await keeping)
        ? 'If you cancelled it, “Recover unsaved work” has a copy.'
        : 'If you cancelled it, save again.';
    }
    return file.missing;
  });
  if (editor.opened.peek() !== opened) return true;
  session.target = target;
  session.identity.value = { name: target.name, link: session.identity.peek().link };
  editor.markSaved(document);
  const message = `it lacks ${counted(missing.length, 'texture')} that the editor does not have: ${listNames(missing)}`;
  session.tell(
    `${target.isDownload ? 'Downloaded' : 'Saved'} ${target.name}`,
    missing.length > 0 ? [{ code: 'level/missing-texture', message }] : [],
    note,
  );
  return true;
}

export async function exportAs(
  session: Session,
  format: keyof typeof DESCRIPTIONS,
): Promise<boolean> {
  const { editor, textures, compiler } = session.options;
  const document = editor.document.peek();
  if (format !== 'map' && !hasShapes(document))
    throw new ZfxError('editor/empty-level', 'the level is empty');
  const map = format === 'map' ? await agreeOnMap(session) : undefined;
  if (format === 'map' && !map) return false;
  const target = await pickTarget(nameWith(session, format), DESCRIPTIONS[format]);
  if (!target) return false;

  const worker = new Caller<FileJobs>(startFileWorker);
  async function write(): Promise<Written> {
    if (map) return map;
    if (format === 'glb') {
      const drawn = await textures.load(session.packer.drawn(document));
      return worker.call('glb', [document, drawn, withoutExtension(target!.name)]);
    }
    const { level } = await compiler.require('final');
    const leaks = compiler.warnings.peek().filter(({ code }) => code === 'compile/leak');
    const { bytes, warnings } = await worker.call('level', level);
    return { bytes, warnings: [...leaks, ...warnings] };
  }
  const { bytes, warnings } = await session
    .during(`Exporting ${target.name}`, write)
    .finally(() => worker.stop());
  await target.write(bytes);
  const note = map && 'A .map only names its textures, so other tools need the images beside it.';
  session.tell(`Exported ${target.name}`, warnings, note);
  return true;
}

/** Says what a `.map` would lose before anything is written. */
async function agreeOnMap({ options: { editor, ask } }: Session): Promise<Written | undefined> {
  const losses: Warning[] = [];
  const bytes = writeMap(editor.document.peek(), {
    oneDialect: true,
    onWarning: (warning) => losses.push(warning),
  });
  const question = {
    title: 'A .map cannot hold all of this level',
    text: `${losses.map(({ message }) => `${message}.`).join('\n')}\nThe open level keeps everything.`,
    choices: ['Export the rest'],
  };
  return losses.length === 0 || (await ask(question)) === 0 ? { bytes, warnings: [] } : undefined;
}
