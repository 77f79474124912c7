// Copies the build of every app among this package's dev dependencies to dist/apps/<name>, so that
// the published command ships them. An app is a @zfx package whose home is the apps folder.
// Vocabulary files go to dist/vocabularies, so that `zfx check` knows the words of these apps' plans.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const { devDependencies = {} } = JSON.parse(readFileSync('package.json', 'utf8'));

function copyVocabularies(folder) {
  for (const file of readdirSync(folder, { recursive: true })) {
    if (file.endsWith('.vocabulary.json'))
      cpSync(join(folder, file), join('dist/vocabularies', basename(file)));
  }
}

copyVocabularies('src');
for (const dependency of Object.keys(devDependencies)) {
  const [scope, name] = dependency.split('/');
  if (scope !== '@zfx' || !existsSync(join('../../apps', name))) continue;
  const build = join('../../apps', name, 'dist');
  if (!existsSync(join(build, 'index.html'))) {
    console.error(`${dependency} is not built. Run \`npm run build\` at the repository's root.`);
    process.exit(1);
  }
  cpSync(build, join('dist/apps', name), { recursive: true });
  copyVocabularies(join('../../apps', name, 'src'));
}
