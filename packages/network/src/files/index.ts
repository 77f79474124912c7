export { createFileTransfers } from './transfers.js';
export type { FileTransferEvents, FileTransferOptions, FileTransfers } from './types.js';
export type { IncomingTransfer, Transfer, TransferState } from './types.js';
