export { hostRule } from './allow-list.ts';
export { startGateway } from './server.ts';
