import { resolve } from 'node:path';
import { embedCli } from './embed-cli.js';
import { packAll } from './pack.js';

const commands: Record<string, (args: string[]) => Promise<void>> = {
  async pack([folder, ...rest]) {
    if (!folder || folder.startsWith('-') || rest.length > 0) {
      throw new Error('Name the folder for the tarballs: npm run pack -- FOLDER');
    }
    const { length } = await packAll(folder);
    console.log(`Packed ${length} packages into ${resolve(folder)}`);
  },
  async check() {
    const { checkTarballs } = await import('./check.js');
    const problems = await checkTarballs();
    if (problems.length > 0) throw new Error(problems.join('\n'));
  },
  'embed-cli': embedCli,
};

const [name, ...args] = process.argv.slice(2);
try {
  await commands[name](args);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
