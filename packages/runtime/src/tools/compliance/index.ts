export * from './delete.ts';
export * from './delete-all.ts';
export * from './export-erasure-receipts.ts';
export * from './export-memory.ts';
export * from './purge-expired.ts';
export * from './replay-erasure-receipts.ts';
export * from './retention.ts';
