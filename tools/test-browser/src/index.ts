export type { Browser, Locator, Page } from 'playwright-core';
export { launchBrowser } from './chromium.js';
export { makeMeshesSkippable, paceFrames } from './frames.js';
export { collectErrors, openModule } from './module-page.js';
export type { ModulePage, ModulePageOptions } from './module-page.js';
export { serveModule } from './module-site.js';
export { filesInBundle, filesInFolder, serveSite, type Site } from './site.js';
export {
  differingShare,
  pictureFromDataUrl,
  pixelAt,
  savePicture,
  screenshot,
  type Picture,
} from './pictures.js';
