import { extname } from 'node:path';
import { ZfxError, type Warning } from '@zfx/core';
import { InvalidArgumentError, type Command } from 'commander';
import { readNamedFile } from '../read-file.js';
import { readInput, type Input } from '../read-input.js';
import { printable, printWarnings } from '../terminal.js';
import { areOneFile, replaceFile } from '../write-file.js';

interface ConvertOptions {
  readonly output: string;
  readonly height?: number;
  readonly flipV?: boolean;
  readonly clips?: string;
  readonly withTextures?: boolean;
}

export function addConvertCommand(program: Command): void {
  program
    .command('convert')
    .description(
      'convert a model to .cbf or .glb, a map to .map or .zfxmap, or a .bsp to .zfxlevel',
    )
    .argument('<file>', 'a model or a level')
    .requiredOption('-o, --output <file>', 'the file to write; its extension picks the format')
    .option('--height <metres>', 'scale a model to this height', parseHeight)
    .option('--flip-v', "turn a model's texture coordinates upside down")
    .option('--clips <file>', 'cut an .ms3d model into clips, by lines such as "1 14 Walk"')
    .option('--with-textures', "put a map's textures inside the .zfxmap")
    .action(convert);
}

function parseHeight(text: string): number {
  const height = Number(text);
  if (height > 0 && height < Infinity) return height;
  throw new InvalidArgumentError('A height is a number above 0, such as 1.8.');
}

async function convert(file: string, options: ConvertOptions): Promise<void> {
  const { output, height, flipV } = options;
  if (await areOneFile(file, output)) {
    const message = 'this is the file to convert; name another, so that the original is kept';
    throw new ZfxError('cli/same-file', message, { file: output });
  }

  const clips = options.clips === undefined ? undefined : await readNamedFile(options.clips);
  let input = await readInput(file, { height, flipV, clips });
  if (clips && input.format !== 'ms3d') {
    throw new ZfxError('cli/bad-option', '--clips is only for .ms3d models', { file });
  }
  if (input.kind !== 'model' && (height !== undefined || flipV)) {
    throw new ZfxError('cli/bad-option', '--height and --flip-v are only for models', { file });
  }

  if (options.withTextures) {
    if (input.kind !== 'level' || extname(output).toLowerCase() !== '.zfxmap') {
      const message = '--with-textures is only for writing a map as a .zfxmap';
      throw new ZfxError('cli/bad-option', message, { file });
    }
    input = await (await import('../pack-textures.js')).packTextures(file, input);
  }

  const warnings = [...input.warnings];
  const onWarning = (warning: Warning): void =>
    void warnings.push({ ...warning, file: warning.line === undefined ? output : file });
  const content = await write(input, output, onWarning);
  await replaceFile(output, content);
  printWarnings(warnings);
  const size = Buffer.byteLength(content).toLocaleString('en');
  console.log(`Wrote ${printable(output)} (${size} bytes).`);
}

async function write(
  input: Input,
  output: string,
  onWarning: (warning: Warning) => void,
): Promise<Uint8Array | string> {
  const extension = extname(output).toLowerCase();
  const refuse = (message: string): ZfxError =>
    new ZfxError('cli/unsupported', message, { file: output });
  switch (input.kind) {
    case 'model':
      if (extension === '.cbf') return (await import('@zfx/assets/cbf')).writeCbf(input.model);
      if (extension !== '.glb') throw refuse('a model can be written as .cbf or .glb');
      return (await import('@zfx/assets/glb-writer')).writeGlb(input.model, { onWarning });
    case 'level':
      if (extension === '.map')
        return (await import('@zfx/level/map')).writeMap(input.document, {
          onWarning,
          oneDialect: true,
        });
      if (extension === '.zfxmap')
        return (await import('@zfx/level/document')).writeLevelDocument(input.document);
      throw refuse('a map can be written as .map or .zfxmap; zfx compile makes a .zfxlevel of it');
    case 'compiled':
      if (extension === '.zfxlevel')
        return (await import('@zfx/level/compiled')).writeCompiledLevel(input.level);
      throw refuse(
        /^\.(zfx)?map$/.test(extension)
          ? 'a compiled level no longer has the brushes that a map is made of; convert its source instead'
          : 'a compiled level can be written only as .zfxlevel',
      );
  }
}
