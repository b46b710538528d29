export * from './dump.ts';
export * from './message-keys.ts';
export * from './restore.ts';
