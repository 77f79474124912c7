import { effect } from '@preact/signals';
import { messageOf, ZfxError } from '@zfx/core';
import { requestedBackend } from '@zfx/render-device';
import { render } from 'preact';
import { createEditorActions } from './actions/index.js';
import { contextMenu } from './actions/menus.js';
import { createCompiler } from './compile/index.js';
import { createFiles } from './files/index.js';
import { createEditor } from './model/index.js';
import { createPlay } from './play/index.js';
import { createTextureLibrary } from './textures/index.js';
import { createTools } from './tools/index.js';
import { watchPace, watchSettling, type App } from './ui/app.js';
import { Frame } from './ui/frame/frame.js';
import { listenToClipboard } from './ui/input/clipboard.js';
import { listenToDrops } from './ui/input/drops.js';
import { listenToKeys } from './ui/input/keyboard.js';
import { Prefabs } from './ui/prefabs.js';
import { Shell } from './ui/shell.js';
import { localStore } from './ui/storage.js';
import { createViews } from './views/index.js';
import { nextTurn } from './workers/turns.js';

const NO_BACKEND_ADVICE =
  'The editor needs WebGPU or WebGL2. Switch on hardware acceleration in the browser’s settings, ' +
  'or try a recent Chrome, Edge, Firefox or Safari.';

const FIRST_TEXTURE = 'stone';
/** Milliseconds. Past this, slow storage or a slow server no longer keeps the editor from use. */
const LONGEST_SPLASH = 5000;
/** Milliseconds. */
const TITLE_DELAY = 120;

const byId = (id: string): HTMLElement => document.getElementById(id)!;

async function createApp(): Promise<App> {
  const shell = new Shell();
  const { notify, ask } = shell;
  const textures = createTextureLibrary();
  const textureSize = (name: string): { width: number; height: number } => textures.size(name);
  const editor = createEditor({ textureSize });
  editor.texture.value = FIRST_TEXTURE;
  const compiler = createCompiler({ editor, textures });
  const tools = createTools(editor, { textureSize });
  const views = await createViews({
    container: byId('views'),
    editor,
    textures,
    compiler,
    tool: tools.active,
    backend: requestedBackend(),
    onMenu({ clientX, clientY, pointer }) {
      if (pointer?.hit && !editor.selected.value.has(pointer.hit.id)) {
        const { objects, faces } = editor.selection.value;
        if (objects.size + faces.length === 0) editor.pick({ id: pointer.hit.id });
      }
      shell.contextMenu.value = { x: clientX, y: clientY, entries: contextMenu(app, pointer) };
    },
  });
  const files = createFiles({
    editor,
    textures,
    compiler,
    notify,
    ask,
    onOpen() {
      views.frameAll();
      return unveil(app);
    },
    placeAt: () => shell.dropPoint ?? views.placement(),
  });
  const play = createPlay({
    editor,
    textures,
    compiler,
    container: byId('game'),
    backend: views.backend,
    viewpoint: () => views.viewpoint(),
    notify,
  });
  const prefabs = new Prefabs(localStore());
  addEventListener('storage', () => prefabs.refresh());

  const parts = { editor, views, tools, textures, compiler, files, play, prefabs, shell };
  const actions = createEditorActions(parts, /Mac|iPhone|iPad/.test(navigator.platform));
  const settled = watchSettling(editor, views);
  const app: App = { ...parts, actions, settled, paced: watchPace(editor) };
  return app;
}

/** The first picture is of the level that the page starts with, and the panels follow it. */
async function unveil({ views, play, shell }: App): Promise<void> {
  byId('splash').hidden = true;
  views.paused.value = play.state.peek() !== 'editing';
  await views.drawn();
  await nextTurn();
  shell.isUp.value = true;
}

function followInPage({ editor, views, files, play, compiler, shell }: App): void {
  const { dataset, style } = document.body;
  effect(() => {
    const title = `${editor.dirty.value ? '• ' : ''}${files.name.value} – ZFX editor`;
    // The picture of an edit goes first.
    const timer = setTimeout(() => (document.title = title), TITLE_DELAY);
    return () => clearTimeout(timer);
  });
  views.paused.value = true;
  effect(() => {
    const isEditing = (dataset.play = play.state.value) === 'editing';
    byId('game').hidden = isEditing;
    if (byId('splash').hidden) views.paused.value = !isEditing;
  });
  effect(() => void (dataset.compile = compiler.stage.value));
  effect(() => {
    style.setProperty('--panels', `${shell.showsPanels.value ? shell.panelWidth.value : 0}px`);
  });
}

async function main(): Promise<void> {
  const app = await createApp();
  // For scripts, benchmarks and tests.
  if (new URLSearchParams(location.search).has('expose')) Object.assign(window, { zfxEditor: app });
  followInPage(app);
  render(<Frame app={app} />, byId('interface'));
  listenToKeys(app, byId('views'));
  listenToClipboard(app);
  listenToDrops(app);
  const report = (error: unknown): void => {
    const text = `${messageOf(error)}\nYour level is still open. Save it to be safe.`;
    app.shell.notify({ kind: 'error', title: 'Something went wrong', text });
  };
  addEventListener('error', ({ error }) => {
    if (error) report(error);
  });
  addEventListener('unhandledrejection', ({ reason }) => report(reason));

  const timer = setTimeout(() => void unveil(app), LONGEST_SPLASH);
  await app.files.start();
  clearTimeout(timer);
  await unveil(app);
  await app.views.drawn();
  document.body.dataset.state = 'ready';
}

main().catch((error: unknown) => {
  const isDevice = error instanceof ZfxError && error.code === 'device/no-backend';
  const advice = isDevice ? NO_BACKEND_ADVICE : 'The editor could not start.';
  byId('splash-text').textContent = `${advice}\n\n${messageOf(error)}`;
  byId('splash').role = 'alert';
  byId('splash').hidden = false;
  document.body.dataset.state = 'error';
  if (!isDevice) console.error(error);
});
