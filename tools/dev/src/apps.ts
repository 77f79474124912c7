import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface App {
  readonly name: string;
  readonly folder: string;
  readonly description: string;
}

/** Read at each call, so that an app that has just been created needs no restart. */
export function findApps(root: string): App[] {
  return readdirSync(join(root, 'apps')).flatMap((name) => {
    const folder = join(root, 'apps', name);
    const manifest = join(folder, 'package.json');
    if (!existsSync(join(folder, 'index.html')) || !existsSync(manifest)) return [];
    const { description = '' } = JSON.parse(readFileSync(manifest, 'utf8')) as Partial<App>;
    return { name, folder, description };
  });
}

const escape = (text: string): string => text.replace(/[<>&"]/g, (c) => `&#${c.charCodeAt(0)};`);

export function startPage(apps: readonly App[]): string {
  const items = apps.map(
    ({ name, description }) =>
      `<a href="/${encodeURIComponent(name)}/"><b>${escape(name)}</b> ${escape(description)}</a>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ZFX in development</title>
<link rel="icon" href="data:,">
<style>
  body { max-width: 40em; margin: 3em auto; padding: 0 1em; background: #16202b; color: #b9c5d2; font: 16px/1.5 system-ui }
  h1, b { color: #fff }
  a { display: block; margin: 8px 0; padding: 10px 16px; border-radius: 8px; background: #223040; color: inherit; text-decoration: none }
  a:hover { background: #2d4055 }
  b { display: block }
</style>
<body data-state="ready">
<h1>ZFX in development</h1>
<p>Each app runs from source, and reloads when you save a file of it or of any package.</p>
${items.join('\n')}
`;
}
