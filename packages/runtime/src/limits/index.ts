export { limitsInForce } from './in-force.ts';
export type { LimitSettings } from './rates.ts';
