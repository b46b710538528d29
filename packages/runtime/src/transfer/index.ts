export type { DateOrder } from './dates.ts';
export { exportUser } from './export-user.ts';
export { type Format, formatOf } from './formats/index.ts';
export { type Imported, importEntries } from './import-entries.ts';
export { checkNames } from './names.ts';
export { type Survey, surveyFile } from './read-entries.ts';
export { exportTenant, isTenantFile, restoreFromFile } from './tenant-file.ts';
export { BadFile, type Progress } from './text-file.ts';
