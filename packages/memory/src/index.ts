export * from './fact.ts';
export * from './names.ts';
export * from './proposal.ts';
export * from './slots.ts';
export * from './terms.ts';
