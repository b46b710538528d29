import { choice, type Environment, readVariables } from './variable.ts';

export interface LogSettings {
  level: string;
  format: 'text' | 'json';
}

const PINO_LEVELS: Record<string, string> = { warning: 'warn', critical: 'fatal' };

export function logSettings(env: Environment): LogSettings {
  const given = readVariables(env, {
    VAYL_LOG_LEVEL: choice(['debug', 'info', 'warn', 'warning', 'error', 'critical', 'silent']).default('info'),
    VAYL_LOG_FORMAT: choice(['text', 'json']).default('text'),
  });
  return { level: PINO_LEVELS[given.VAYL_LOG_LEVEL] ?? given.VAYL_LOG_LEVEL, format: given.VAYL_LOG_FORMAT };
}
