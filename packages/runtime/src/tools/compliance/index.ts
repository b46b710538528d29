export { deleteSubject } from './delete.ts';
export { deleteAll } from './delete-all.ts';
export { exportErasureReceipts } from './export-erasure-receipts.ts';
export { exportMemory } from './export-memory.ts';
export { getRetention } from './get-retention.ts';
export { purgeExpired } from './purge-expired.ts';
export { replayErasureReceipts } from './replay-erasure-receipts.ts';
export { setRetention } from './set-retention.ts';
