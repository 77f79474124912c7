// A pnpm hook. It points each @zfx dependency of a tarball at the tarball beside it, so that npm
// installs what a package needs from the same folder and asks no registry for it.
const linked = ([name, range]) => [
  name,
  name.startsWith('@zfx/') ? `file:${name.replace('@zfx/', 'zfx-')}.tgz` : range,
];

exports.hooks = {
  beforePacking(manifest) {
    for (const field of ['dependencies', 'optionalDependencies', 'peerDependencies']) {
      // pnpm lists them in an order that varies, which would change the tarball's checksum.
      const entries = Object.entries(manifest[field] ?? {}).sort();
      if (entries.length > 0) manifest[field] = Object.fromEntries(entries.map(linked));
    }
    delete manifest.devDependencies;
    delete manifest.scripts;
    return manifest;
  },
};
