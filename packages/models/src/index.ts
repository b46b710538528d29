export * from './answerer.ts';
export * from './chat/chat-model.ts';
export * from './embedder.ts';
export * from './embedders/local.ts';
export * from './embedders/remote.ts';
export * from './model.ts';
export * from './reader.ts';
export * from './secrets/mask.ts';
