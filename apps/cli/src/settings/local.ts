import type { LocalAccess } from '@vayl/runtime';
import { choice, type Environment, readVariables, text, toggle } from './variable.ts';

export const LOCAL_VARIABLES = {
  VAYL_AUTH_REQUIRED: toggle()
    .default(false)
    .describe('On, stdio and `vayl context` deny every call. The other commands still act as the local admin'),
  VAYL_USER_ID: text().describe('The `user_id` of calls that name none'),
  VAYL_PIN_USER: toggle()
    .default(false)
    .describe('On, stdio denies calls that name any other user. `vayl connect` sets it'),
  VAYL_TOOLS: choice(['all', 'core']).default('all').describe('`core` serves only the day-to-day tools over stdio'),
};

export interface LocalSettings extends LocalAccess {
  pinned: boolean;
  tools: 'all' | 'core';
}

/** For the commands that act as the local admin. */
export function localSettings(env: Environment): LocalSettings {
  const given = readVariables(env, LOCAL_VARIABLES);
  return {
    authRequired: given.VAYL_AUTH_REQUIRED,
    defaultUser: given.VAYL_USER_ID,
    pinned: given.VAYL_PIN_USER,
    tools: given.VAYL_TOOLS,
  };
}
