import type { LocalAccess } from '@vayl/runtime';
import { choice, type Environment, readVariables, text, toggle } from './variable.ts';

export const LOCAL_VARIABLES = {
  VAYL_AUTH_REQUIRED: toggle()
    .default(false)
    .describe('On, there is no local admin: calls that carry no credential are denied'),
  VAYL_USER_ID: text().describe('The `user_id` of calls that name none'),
  VAYL_TOOLS: choice(['all', 'core']).default('all').describe('`core` serves only the day-to-day tools over stdio'),
};

/** For the commands that act as the local admin. */
export function localSettings(env: Environment): LocalAccess & { tools: 'all' | 'core' } {
  const given = readVariables(env, LOCAL_VARIABLES);
  return { authRequired: given.VAYL_AUTH_REQUIRED, defaultUser: given.VAYL_USER_ID, tools: given.VAYL_TOOLS };
}
