import { spawn, type SpawnOptions } from 'node:child_process';

/** Runs a program to its end and gives its standard output. A failure's message holds all it said. */
export function run(
  program: string,
  args: readonly string[],
  options: Pick<SpawnOptions, 'cwd' | 'env'>,
): Promise<string> {
  // On Windows, package binaries are .cmd files, which only a shell can start.
  const shell = process.platform === 'win32' && program !== process.execPath;
  const child = spawn(program, shell ? args.map((arg) => `"${arg}"`) : args, {
    ...options,
    shell,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let [output, errors] = ['', ''];
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (errors += text));
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (status) => {
      if (status === 0) resolve(output);
      else reject(new Error(`${[program, ...args].join(' ')} failed:\n${output}${errors}`));
    });
  });
}
