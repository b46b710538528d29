export { health } from './health.ts';
export { licenseStatus } from './license-status.ts';
export { stats } from './stats.ts';
