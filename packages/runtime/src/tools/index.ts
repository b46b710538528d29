export * from './accountability/index.ts';
export * from './admin/index.ts';
export * from './compliance/index.ts';
export * from './limits/index.ts';
export * from './memory/index.ts';
export * from './principals/index.ts';
export * from './status/index.ts';
