export * from './kinds.ts';
export * from './user-data.ts';
