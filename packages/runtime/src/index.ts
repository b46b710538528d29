export type { LocalAccess } from './access/authenticate.ts';
export * from './access/caller.ts';
export { type LicenseSettings, openLicense } from './license/license.ts';
export { toFailure } from './pipeline/failure.ts';
export type { Outcome } from './refusal.ts';
export * from './registry.ts';
export * from './runtime.ts';
export type * from './services.ts';
export type { Tool, ToolResult } from './tool.ts';
