import { isBuiltin } from 'node:module';
import ts from 'typescript';
import { tarballName, type Manifest } from './published.js';

/** A tarball's text files, by their path in the package. */
export type PackedFiles = ReadonlyMap<string, string>;

/** They are measured against, and belong in benchmarks and tests. */
const PEERS =
  /^(three|three-mesh-bvh|playcanvas|gl-matrix|yuka|@(babylonjs|dimforge|colyseus)\/.*)$/;
/** A machine that has no build of one must still be able to install the package. */
const NATIVE = new Set(['node-datachannel']);
/** Folders of `dist` whose code is bundled already, or is for another project. */
const NOT_ITS_OWN_CODE = /^dist\/(apps\/[^/]+\/assets|starter)\//;

/** What would let down someone who has only this tarball, beyond what publint looks for. */
export function checkPackage(files: PackedFiles): string[] {
  const manifest = JSON.parse(files.get('package.json') ?? '{}') as Manifest;
  return [
    ...(manifest.description ? [] : ['package.json has no description']),
    ...(manifest.license && files.has('LICENSE') ? [] : ['the licence is missing']),
    ...checkReadme(manifest, files.get('README.md')),
    ...checkDependencies(manifest, files),
  ];
}

function checkReadme({ name, bin }: Manifest, readme: string | undefined): string[] {
  if (readme === undefined) return ['README.md is missing'];
  const problems: string[] = [];
  const blocks = [...readme.matchAll(/^```(\w*).*\n([^]*?)^```/gm)].map(([, , code]) => code);
  const lines = blocks.join('').split('\n');
  const [install] = blocks.filter((code) => code.includes(tarballName(name)));
  if (install === undefined)
    problems.push(`README.md has no install line for ${tarballName(name)}`);
  if (lines.some((line) => /^(npx|npm (install|i|create|exec))\b.* @zfx\b/.test(line))) {
    problems.push('README.md fetches a @zfx package from a registry, which does not have ours');
  }
  const example = blocks.find((code) => code.includes(`from '${name}`));
  for (const other of packagesImportedBy(example ?? '')) {
    if (!other.startsWith('@zfx/') || (install ?? tarballName(other)).includes(tarballName(other)))
      continue;
    problems.push(`README.md's example imports ${other}, which its install line lacks`);
  }
  // A command has nothing to import: any other block will do.
  if (example === undefined && !(bin && blocks.length > 1))
    problems.push('README.md has no example');
  return problems;
}

function checkDependencies(manifest: Manifest, files: PackedFiles): string[] {
  const { name, dependencies = {}, optionalDependencies, peerDependencies } = manifest;
  const declared = Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies });
  const code = [...files].filter(
    ([path]) => /^dist\/.*\.[jt]s$/.test(path) && !NOT_ITS_OWN_CODE.test(path),
  );
  const problems: string[] = [];
  const used = new Set<string>();
  for (const [path, text] of code) {
    for (const other of packagesImportedBy(text)) {
      if (other !== name && !declared.includes(other) && !used.has(other)) {
        problems.push(`${path} imports ${other}, which is not a dependency`);
      }
      used.add(other);
    }
  }
  for (const other of declared) {
    if (PEERS.test(other)) problems.push(`${other} is another engine's library`);
    // An optional one may be there to switch on a feature of another package.
    if (!(other in dependencies)) continue;
    if (NATIVE.has(other)) problems.push(`${other} is native, so it must be optional`);
    if (!used.has(other)) problems.push(`nothing in dist imports the dependency ${other}`);
  }
  return problems;
}

function packagesImportedBy(code: string): Set<string> {
  const specifiers = ts
    .preProcessFile(code, true, true)
    .importedFiles.map(({ fileName }) => fileName);
  const bare = specifiers.filter(
    (specifier) => !/^([.#]|node:)/.test(specifier) && !isBuiltin(specifier),
  );
  return new Set(bare.map((it) => it.split('/', it.startsWith('@') ? 2 : 1).join('/')));
}
