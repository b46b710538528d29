export { type LimitsInForce, limitsInForce } from './in-force.ts';
export type { LimitSettings, Rates } from './rates.ts';
