/** Change it with the packets, and a stale page is told to reload. */
export const PROTOCOL = 'zfx-samples/1';

/** The packet type of a line of chat. Its payload is UTF-8. */
export const CHAT = 1;
export const MAX_LINE_CHARACTERS = 500;
/** The names of chat rooms start with this. */
export const CHAT_ROOMS = 'chat/';

export const MAX_FILE_BYTES = 256 * 2 ** 20;
