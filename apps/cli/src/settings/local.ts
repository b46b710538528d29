import type { LocalAccess } from '@vayl/runtime';
import { choice, type Environment, readVariables, text, toggle } from './variable.ts';

/** For the commands that act as the local admin. */
export function localSettings(env: Environment): LocalAccess & { tools: 'all' | 'core' } {
  const given = readVariables(env, {
    VAYL_AUTH_REQUIRED: toggle().default(false),
    VAYL_USER_ID: text(),
    VAYL_TOOLS: choice(['all', 'core']).default('all'),
  });
  return { authRequired: given.VAYL_AUTH_REQUIRED, defaultUser: given.VAYL_USER_ID, tools: given.VAYL_TOOLS };
}
