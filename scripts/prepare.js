// npm runs this for `npm install git+URL`, in a clone of its own, and then keeps only dist/. It also
// runs at each install inside a checkout, where there is nothing to do.
import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { basename, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const { INIT_CWD: startedIn = root, npm_execpath: installer = '' } = process.env;
const isNpm = basename(installer).startsWith('npm');
const isFromOutside = !(realpathSync(startedIn) + sep).startsWith(root);

if (isNpm && isFromOutside) {
  const args = ['scripts/run.js', 'embed-cli'];
  process.exitCode = spawnSync(process.execPath, args, { cwd: root, stdio: 'inherit' }).status ?? 1;
}
