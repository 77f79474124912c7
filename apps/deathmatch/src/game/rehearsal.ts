import type { PlayedLevel } from './picture.js';
import type { Services } from './services.js';
import { Session } from './session.js';

/** Milliseconds between steps. */
const STEP = 16;

/** One unseen frame of a match, as the code of both threads is slow the first time that it runs. */
export class Rehearsal {
  /** Whether it came to its frame. A level that cannot be played says why when it is. */
  readonly ended: Promise<boolean>;
  readonly #session: Session;

  constructor(services: Services, played: PlayedLevel) {
    const onError = (): void => this.dispose();
    this.#session = new Session(services.stage, { load: () => Promise.resolve(played), onError });
    const request = { levels: ['rehearsal'], fillTo: 2, scoreLimit: 0, timeLimit: 0 };
    this.#session.open(services.thread, { request }, {}).catch(onError);
    this.ended = this.#drawOnce(services).finally(() => this.dispose());
  }

  dispose(): void {
    this.#session.dispose();
  }

  async #drawOnce({ stage }: Services): Promise<boolean> {
    const session = this.#session;
    while (!session.isDisposed && !session.client?.view && session.client?.state !== 'closed') {
      await new Promise((resolve) => setTimeout(resolve, STEP));
      session.client?.update();
    }
    const { picture, client } = session;
    if (!picture || !client?.view) return false;
    picture.update(client.view, 0);
    stage.renderer!.render(picture.camera);
    return true;
  }
}
