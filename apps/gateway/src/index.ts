export { hostRule } from './allow-list.ts';
export type { GatewayOptions } from './app.ts';
export { type Gateway, startGateway } from './server.ts';
