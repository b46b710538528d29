import { z } from 'zod';

export type Environment = Record<string, string | undefined>;

export const text = () => z.string().optional();

export const toggle = () =>
  z.stringbool({ truthy: ['on', 'true', 'yes', '1'], falsy: ['off', 'false', 'no', '0'], error: 'must be on or off' });

export const wholeNumber = (most = Number.MAX_SAFE_INTEGER) =>
  z
    .string()
    .regex(/^\d+$/, 'must be a whole number')
    .transform(Number)
    .pipe(z.number().max(most, `must be at most ${most}`));

export const count = (fallback: number, most?: number) => wholeNumber(most).default(fallback);

export const choice = <const Names extends readonly [string, ...string[]]>(names: Names) =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(names, `must be one of ${names.join(', ')}`));

export const list = (fallback: string[] = []) =>
  z
    .string()
    .transform((value) => value.split(',').flatMap((item) => item.trim() || []))
    .default(fallback);

export const url = (protocol = /^https?$/) =>
  z.url({ protocol, error: `must be a URL whose scheme matches ${protocol.source}` }).optional();

/** Reads a group of settings. Empty means unset. A bad one is reported by name, never by value: it may be a secret. */
export function readVariables<Shape extends z.ZodRawShape>(
  env: Environment,
  shape: Shape,
): z.output<z.ZodObject<Shape>> {
  const given = Object.fromEntries(Object.keys(shape).map((name) => [name, env[name]?.trim() || undefined]));
  const parsed = z.object(shape).safeParse(given);
  if (parsed.success) return parsed.data;
  throw new Error(parsed.error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`).join('\n'));
}
