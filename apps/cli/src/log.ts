import { type Logger, pino } from 'pino';
import type { LogSettings } from './settings/logs.ts';

/** Always to stderr: on stdio, stdout carries the protocol. */
export function createLog({ level, format }: LogSettings): Logger {
  const write = (json: string): void => void process.stderr.write(format === 'json' ? json : asText(json));
  return pino(
    {
      level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      // Postgres attaches the failing row to some errors, so only these fields are logged.
      serializers: { err: ({ name, message, stack, code }: NodeJS.ErrnoException) => ({ name, message, code, stack }) },
    },
    { write },
  );
}

function asText(json: string): string {
  const { time, level, msg, ...fields } = JSON.parse(json);
  const pairs = Object.entries(fields).map(([name, value]) => ` ${name}=${JSON.stringify(value)}`);
  return `${time} ${level.toUpperCase()} ${msg}${pairs.join('')}\n`;
}
