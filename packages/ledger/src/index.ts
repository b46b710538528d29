export * from './canonical.ts';
export * from './checkpoint.ts';
export * from './hashes.ts';
export * from './log.ts';
export * from './proofs.ts';
export * from './receipt.ts';
export * from './signing.ts';
export * from './tiles.ts';
