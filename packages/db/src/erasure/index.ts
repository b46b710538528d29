export * from './erase.ts';
export { countCurrentFacts } from './facts.ts';
export * from './kinds.ts';
export * from './quotes.ts';
export * from './receipts.ts';
export * from './retention.ts';
export * from './user-data.ts';
