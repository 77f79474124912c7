import { createHttpSource } from '@zfx/assets';
import { messageOf } from '@zfx/core';
import { requestedBackend } from '@zfx/render-device';
import { listenToDrops } from './files/drop.js';
import { listenToPickers } from './files/pickers.js';
import { Opener } from './opener.js';
import { createBackendSwitch } from './shared/backend-switch.js';
import { backendTitle, NO_BACKEND_ADVICE, passBackendOn } from './shared/backends.js';
import { BACKEND_NAMES, type BackendName } from './shared/backends.js';
import { byId, setParameter } from './shared/dom.js';
import { explain } from './shared/errors.js';
import { isRoomy } from './ui/layout.js';
import { Status } from './ui/status.js';
import { Viewer } from './viewer.js';

/** Where `zfx play` serves a map's or a model's files, seen from this page. */
const SERVED_FILES = '../files/';

async function main(): Promise<void> {
  const status = new Status();
  const samples = byId<HTMLAnchorElement>('samples');
  passBackendOn(samples);
  byId<HTMLDetailsElement>('controls').open = isRoomy();
  // The keys in a dialog are its own.
  for (const dialog of document.querySelectorAll('dialog')) {
    dialog.addEventListener('keydown', (event) => event.stopPropagation());
  }

  const viewer = await startViewer(status);
  if (!viewer) return;

  const backendSwitch = createBackendSwitch(byId('backends'), (name) => void useBackend(name));
  backendSwitch.show(viewer.backend);
  const useBackend = (name: BackendName): Promise<void> =>
    status.during(async () => {
      status.progress(`Starting ${backendTitle(name)}`);
      try {
        await viewer.useBackend(name);
        backendSwitch.show(name);
        setParameter('backend', name);
        passBackendOn(samples);
      } catch (error) {
        status.note(unavailable(name, viewer), messageOf(error).split('\n').at(-1)!);
      }
    });

  const opener = new Opener(viewer, status);
  listenToPickers((files) => void opener.open(files));
  listenToDrops((files) => void opener.open(files));
  const path = new URLSearchParams(location.search).get('open');
  // The navigation sample can show the same file.
  if (path) samples.search += `${samples.search && '&'}open=${encodeURIComponent(path)}`;
  void (path ? opener.open(createHttpSource(SERVED_FILES), path) : opener.openCourtyard());

  const requested = requestedBackend(BACKEND_NAMES);
  if (requested && requested !== viewer.backend) {
    status.note(unavailable(requested, viewer), 'This browser or its graphics driver lacks it.');
  }
}

async function startViewer(status: Status): Promise<Viewer | undefined> {
  try {
    return await Viewer.start(byId('view'), {
      lost: () => status.note('The GPU was reset', 'The picture returns as soon as it is back.'),
      restored: () => status.dismiss(),
      error(error) {
        console.error(error);
        status.fail('Something went wrong while drawing', explain(error));
      },
    });
  } catch (error) {
    const text = `${NO_BACKEND_ADVICE}\n\n${messageOf(error)}`;
    status.fail('This browser cannot draw in 3D', text, { canDismiss: false });
    for (const button of document.querySelectorAll<HTMLButtonElement>('.bar button')) {
      button.disabled = true;
    }
    return undefined;
  }
}

function unavailable(name: BackendName, { backend }: Viewer): string {
  return `${backendTitle(name)} could not start, so ${backendTitle(backend)} is in use`;
}

void main();
