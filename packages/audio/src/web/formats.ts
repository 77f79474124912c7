/** What a file's header says of the sound in it. */
export interface Format {
  readonly name: string;
  /** The sound's true length, where the file records it. A decoder may give more. */
  readonly seconds?: number;
  /** What a decoder that ignores that record puts before the sound. */
  readonly delay?: number;
  /** The most silence, in seconds, that an encoder may have left unrecorded at each end. */
  readonly padding?: number;
}

/** Samples by which every MP3 decoder lags. */
const MP3_DECODER_DELAY = 529;
/** Two frames: an encoder's delay with a header frame, or its padding. */
const MP3_MOST_PADDING = 2304;
const MP3_RATES = [44_100, 48_000, 32_000];

export function formatOf(bytes: Uint8Array): Format | undefined {
  if (has(bytes, 0, 'RIFF') && has(bytes, 8, 'WAVE')) return { name: 'WAV' };
  if (has(bytes, 0, 'OggS')) return { name: 'Ogg', seconds: vorbisSeconds(bytes) };
  if (has(bytes, 0, 'fLaC')) return { name: 'FLAC' };
  if (has(bytes, 4, 'ftyp')) return { name: 'MP4' };
  if (has(bytes, 0, '\x1aE\xdf\xa3')) return { name: 'WebM' };
  return mp3Format(bytes);
}

function has(bytes: Uint8Array, at: number, text: string): boolean {
  for (let i = 0; i < text.length; i++) if (bytes[at + i] !== text.charCodeAt(i)) return false;
  return true;
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The last page's granule position counts the samples. */
function vorbisSeconds(bytes: Uint8Array): number | undefined {
  const packet = 27 + bytes[26];
  if (!has(bytes, packet, '\x01vorbis') || bytes.length < packet + 16) return undefined;
  const view = viewOf(bytes);
  for (let at = bytes.length - 27; at > 0; at--) {
    if (!has(bytes, at, 'OggS\0')) continue;
    // Another serial number is another stream, chained on.
    if (view.getUint32(at + 14) !== view.getUint32(14)) return undefined;
    const samples = Number(view.getBigInt64(at + 6, true));
    return samples > 0 ? samples / view.getUint32(packet + 12, true) : undefined;
  }
  return undefined;
}

function mp3Format(bytes: Uint8Array): Format | undefined {
  let at = 0;
  while (has(bytes, at, 'ID3')) {
    at += 10 + bytes.subarray(at + 6, at + 10).reduce((size, byte) => size * 128 + (byte & 127), 0);
  }
  while (at > 0 && bytes[at] === 0) at++;
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0xe6) !== 0xe2) {
    return at > 0 ? { name: 'MP3' } : undefined;
  }
  const version = (bytes[at + 1] >> 3) & 3;
  const isFirstVersion = version === 3;
  const rate = MP3_RATES[(bytes[at + 2] >> 2) & 3] / (isFirstVersion ? 1 : version === 2 ? 2 : 4);
  if (!rate) return { name: 'MP3' };
  const unrecorded = { name: 'MP3', padding: MP3_MOST_PADDING / rate };

  // The first frame may hold a Xing header, and after it the encoder's delay and padding.
  const mono = bytes[at + 3] >> 6 === 3;
  at += 4 + (isFirstVersion ? (mono ? 17 : 32) : mono ? 9 : 17);
  if (!has(bytes, at, 'Xing') && !has(bytes, at, 'Info')) return unrecorded;
  const flags = bytes[at + 7];
  const tag = at + 12 + (flags & 2 ? 4 : 0) + (flags & 4 ? 100 : 0) + (flags & 8 ? 4 : 0);
  if (!(flags & 1) || bytes.length < tag + 24) return unrecorded;
  const view = viewOf(bytes);
  const both = view.getUint32(tag + 20) & 0xffffff;
  const [delay, padding] = [both >> 12, both & 0xfff];
  const samples = view.getUint32(at + 8) * (isFirstVersion ? 1152 : 576) - delay - padding;
  if (delay === 0 || samples <= 0) return unrecorded;
  return { name: 'MP3', seconds: samples / rate, delay: (delay + MP3_DECODER_DELAY) / rate };
}
