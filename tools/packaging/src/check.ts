import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { unpack } from '@publint/pack';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { checkPackage } from './check-package.js';
import { packAll } from './pack.js';

/** Packs every package as for a release, and gives what is wrong with the tarballs. */
export async function checkTarballs(): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), 'zfx-check-'));
  try {
    const problems: string[] = [];
    for (const tarball of await packAll(folder, { forRegistry: true })) {
      for (const problem of await checkTarball(tarball))
        problems.push(`${basename(tarball)}: ${problem}`);
    }
    return problems;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function checkTarball(file: string): Promise<string[]> {
  const { rootDir, files } = await unpack(new Uint8Array(readFileSync(file)).buffer);
  const { messages, pkg } = await publint({
    pkgDir: rootDir,
    pack: { files },
    level: 'suggestion',
  });
  const decoder = new TextDecoder();
  const texts = files.map(
    ({ name, data }) => [name.slice(rootDir.length + 1), decoder.decode(data)] as const,
  );
  return [
    ...messages.map((message) => formatMessage(message, pkg, { color: false }) ?? message.code),
    ...checkPackage(new Map(texts)),
  ];
}
