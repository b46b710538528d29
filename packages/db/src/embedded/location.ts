import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const dataFolder = (folder: string): string => join(folder, 'postgres');

/** Connecting to a store creates it. This does not. */
export const embeddedExists = (folder: string): boolean => existsSync(dataFolder(folder));
