import { ZfxError } from '@zfx/core';
import type { StreamOutput, StreamStart } from '../backend.js';
import { nameOf, readError, request } from '../files.js';
import type { WebBus } from './bus.js';
import type { Device } from './device.js';
import { fade, fadeOut, later } from './ramps.js';

/** Seconds. */
const LEAST_FADE_IN = 0.01;

/** Plays through a media element, which holds only a little of the file at a time. */
export function startStream(device: Device, start: StreamStart): StreamOutput {
  const { source, loop, volume, fadeIn } = start;
  const context = device.live!;
  const url = typeof source === 'string' ? source : URL.createObjectURL(source);
  const element = Object.assign(new Audio(), { crossOrigin: 'anonymous', loop, src: url });
  const opener = new GainNode(context, { gain: 0 });
  const fader = new GainNode(context);
  const gain = new GainNode(context, { gain: volume });
  context.createMediaElementSource(element).connect(opener).connect(fader).connect(gain);
  gain.connect((start.bus as WebBus).dry);
  let started = false;

  function follow(): void {
    if (device.state === 'unavailable') release();
    else if (device.state === 'paused' && context.state !== 'running') element.pause();
    // Safari lets an element start only within a gesture, before the context has resumed.
    else if (device.state !== 'paused' && element.paused) element.play().catch(() => {});
  }

  function release(): void {
    if (!device.followers.delete(follow)) return;
    element.onplaying = element.onended = element.onerror = null;
    element.removeAttribute('src');
    element.load();
    gain.disconnect();
    if (typeof source !== 'string') URL.revokeObjectURL(url);
  }

  element.onplaying = () => {
    if (started) return;
    started = true;
    fade(opener.gain, 1, context.currentTime, Math.max(fadeIn, LEAST_FADE_IN));
    start.onStart();
  };
  element.onended = () => {
    release();
    start.onEnd();
  };
  element.onerror = () => {
    const broken = element.error?.code === MediaError.MEDIA_ERR_DECODE;
    release();
    void explain(source, broken).then((error) => start.onEnd(error));
  };
  device.followers.add(follow);
  follow();

  return {
    stop(seconds) {
      if (started) later(context, fadeOut(fader, seconds), release);
      else release();
    },
  };
}

/** A media element gives the same error for a missing file as for one that it cannot play. */
async function explain(source: string | Blob, broken: boolean): Promise<ZfxError> {
  const file = nameOf(source);
  try {
    if (typeof source === 'string') await (await request(source, file)).body?.cancel();
  } catch (cause) {
    return readError(cause, file);
  }
  return broken
    ? new ZfxError('audio/undecodable', 'the music is damaged', { file })
    : new ZfxError('audio/unsupported', 'this browser cannot play it as music', { file });
}
