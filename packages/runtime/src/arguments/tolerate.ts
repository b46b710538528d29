import { invalid } from '../refusal.ts';
import type { JsonSchema } from './json-schema.ts';

const DEEPEST = 16;
/** Unicode normalisation takes quadratic time over a run of combining marks. No script needs more than a few. */
const PILED_MARKS = /(?<![\p{M}\p{Gr_Ext}])[\p{M}\p{Gr_Ext}]{101}/u;

export function isBlank(value: unknown): boolean {
  return value === null || (typeof value === 'string' && value.trim() === '');
}

/**
 * Reads arguments as clients really send them: "5", "false" and JSON inside a string mean what they say, and null
 * or blank means unset. What still does not fit is left for validation to refuse.
 */
export function tolerate(given: unknown, schema: JsonSchema, depth = 0): unknown {
  if (depth > DEEPEST) throw invalid(`Arguments may be nested at most ${DEEPEST} levels deep.`);
  const value = convert(given, schema);
  if (typeof value === 'string') return wellFormed(value);
  if (Array.isArray(value)) return value.map((item) => tolerate(item, schema.items ?? {}, depth + 1));
  if (typeof value !== 'object' || value === null) return value;

  const { properties = {}, required = [], additionalProperties: others } = schema;
  const entries = Object.entries(value).flatMap(([name, item]) => {
    const known = Object.hasOwn(properties, name) ? properties[name] : undefined;
    if (known && (item === null || (isBlank(item) && !required.includes(name)))) return [];
    return [[wellFormed(name), tolerate(item, known ?? (typeof others === 'object' ? others : {}), depth + 1)]];
  });
  return Object.fromEntries(entries);
}

function convert(value: unknown, { type, items, enum: choices }: JsonSchema): unknown {
  if (type === 'string') {
    if (typeof value === 'number' || typeof value === 'boolean') return String(value);
    if (typeof value !== 'string') return value;
    return choices?.find((choice) => String(choice).toLowerCase() === value.trim().toLowerCase()) ?? value;
  }
  if (typeof value !== 'string' || type === undefined) return value;
  if (type === 'array' && items?.type === 'string' && !value.trimStart().startsWith('[')) return commaSeparated(value);
  try {
    return JSON.parse(type === 'boolean' ? value.toLowerCase() : value);
  } catch {
    return value;
  }
}

export function commaSeparated(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

function wellFormed(text: string): string {
  if (text.includes('\0')) throw invalid('Text may not contain the NUL character. Remove it and try again.');
  if (PILED_MARKS.test(text)) throw invalid('Text may have at most 100 combining marks in a row.');
  return text.toWellFormed();
}
