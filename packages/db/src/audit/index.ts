export * from './append.ts';
export * from './head.ts';
export * from './lines.ts';
export * from './list.ts';
export * from './purge.ts';
export * from './receipts.ts';
export * from './seal.ts';
export * from './tiles.ts';
