import { choice, type Environment, readVariables } from './variable.ts';

export interface LogSettings {
  level: string;
  format: 'text' | 'json';
}

const PINO_LEVELS: Record<string, string> = { warning: 'warn', critical: 'fatal' };

export const LOG_VARIABLES = {
  VAYL_LOG_LEVEL: choice(['debug', 'info', 'warn', 'warning', 'error', 'critical', 'silent'])
    .default('info')
    .describe('`debug`, `info`, `warn`, `error`, `critical` or `silent`'),
  VAYL_LOG_FORMAT: choice(['text', 'json']).default('text').describe('`text`, or `json` for one object a line'),
};

export function logSettings(env: Environment): LogSettings {
  const given = readVariables(env, LOG_VARIABLES);
  return { level: PINO_LEVELS[given.VAYL_LOG_LEVEL] ?? given.VAYL_LOG_LEVEL, format: given.VAYL_LOG_FORMAT };
}
