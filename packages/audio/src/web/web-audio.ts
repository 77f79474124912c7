import type { AudioBackend, StreamStart } from '../backend.js';
import { silentAudio } from '../silent.js';
import { WebBus } from './bus.js';
import { clipOf, decodeClip } from './clip.js';
import { Device } from './device.js';
import { createLimiter } from './limiter.js';
import { createRoom } from './reverb.js';
import { startStream } from './stream.js';
import { Strips } from './strips.js';
import { WebVoice } from './voice.js';

export interface WebAudioOptions {
  /**
   * A context of your own, which is not closed for you. An `OfflineAudioContext` renders to samples.
   * Leave its `listener` where it is.
   */
  readonly context?: BaseAudioContext;
  /** Where the mix goes. Default: the context's speakers. */
  readonly destination?: AudioNode;
  /** `hrtf`, the default, tells front from back on headphones. `stereo` costs less. */
  readonly panning?: 'hrtf' | 'stereo';
  /** What a hidden tab does. Default `pause`. */
  readonly whenHidden?: 'pause' | 'play';
}

/** The Web Audio back end, or a silent one where a context cannot be had. */
export function webAudio(options: WebAudioOptions = {}): AudioBackend {
  const given = options.context ?? options.destination?.context;
  const context = given ?? openContext();
  if (!context) return silentAudio();

  const panningModel = options.panning === 'stereo' ? 'equalpower' : 'HRTF';
  // A browser loads its HRTF data for the first panner. Let that not be the first shot's.
  new PannerNode(context, { panningModel });
  const strips = new Strips(panningModel);
  const limiter = createLimiter(context);
  const gate = new GainNode(context);
  limiter.output.connect(gate).connect(options.destination ?? context.destination);
  const reverbInput = new GainNode(context);
  // Keeps the sends running with no reverb on. Idle nodes never drop their past changes.
  reverbInput.connect(new GainNode(context, { gain: 0 })).connect(gate);
  const master = new WebBus(context, limiter.input, reverbInput, true);
  const device = new Device(context, gate, !given, options.whenHidden !== 'play');

  return {
    get state() {
      return device.state;
    },
    get time() {
      return context.currentTime;
    },
    master,
    connect: (wake) => device.connect(wake),
    setPaused: (paused) => device.setPaused(paused),
    decode: (bytes, file) => decodeClip(context, bytes, file),
    createClip: clipOf,
    createBus: (parent) => new WebBus(context, (parent as WebBus).dry, (parent as WebBus).wet),
    createReverb: (settings) => createRoom(context, settings, reverbInput, master.dry),
    startVoice: (start, mix) => new WebVoice(context, strips, start, mix),
    startStream: device.live && ((start: StreamStart) => startStream(device, start)),
    dispose: () => device.dispose(),
  };
}

function openContext(): AudioContext | undefined {
  try {
    return new AudioContext({ latencyHint: 'interactive' });
  } catch {
    return undefined;
  }
}
