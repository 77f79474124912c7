import { readdirSync } from 'node:fs';
import type { Result, Suite } from './result.js';

const available = readdirSync(new URL('suites/', import.meta.url))
  .filter((file) => file.endsWith('.js'))
  .map((file) => file.slice(0, -'.js'.length));

/** Parts of a suite that can also be run alone. */
const PARTS = ['match/screen'];

function describe({ name, unit, ours, peer, peerName, ratio, target }: Result): string {
  const figure = (value: number): string => `${Number(value.toPrecision(3))} ${unit}`;
  const verdict = `${ratio.toFixed(2)}x, target ${target}x${ratio < target ? ', MISSED' : ''}`;
  return `${name}: ${figure(ours)}; ${peerName} ${figure(peer)}; ${verdict}`;
}

async function main(args: readonly string[]): Promise<void> {
  const names = args.filter((arg) => arg !== '--json');
  const unknown = names.find((name) => ![...available, ...PARTS].includes(name));
  if (unknown) throw new Error(`No benchmark is named "${unknown}". Try: ${available.join(', ')}.`);

  const results: Result[] = [];
  for (const name of names.length > 0 ? names : available) {
    console.error(`Running ${name}...`);
    const suite = (await import(`./suites/${name}.js`)) as Suite;
    const rows = await suite.run();
    console.log(rows.map(describe).join('\n'));
    results.push(...rows);
  }
  if (args.includes('--json')) console.log(JSON.stringify(results));
}

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
});
