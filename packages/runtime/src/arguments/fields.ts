import type { Instant } from '@vayl/memory';
import { z } from 'zod';
import { DEFAULT_USER } from '../access/caller.ts';

/** In characters, but for the counts. */
export const LIMITS = {
  text: 100_000,
  value: 20_000,
  question: 8_000,
  name: 256,
  metadata: 16_000,
  metadataEntries: 100,
  facts: 200,
  /** Read from one text. Each is decided against all the others, on the thread that serves every tenant. */
  statements: 500,
} as const;

export const text = (max: number) =>
  z
    .string()
    .max(max)
    .refine((value) => value.trim() !== '', 'it is blank');

export const name = () => z.string().max(LIMITS.name);

/** A name that is turned into a key. */
export const key = () => name().refine((value) => /[\p{L}\p{N}]/u.test(value), 'it needs a letter or a digit');

export const tenantName = () =>
  z.string().refine((value) => /^[\w.@:-]{1,128}$/.test(value), 'it takes up to 128 letters, digits and . _ : @ -');

export const id = (what: string) => z.int().min(0).describe(what);

/** A decoder leaves this character where it lost one, after which José and Josè would share a space. */
const spaceName = () => name().refine((value) => !value.includes('\uFFFD'), 'it was not sent as UTF-8');

/** The three arguments that name a space. */
export const space = {
  user_id: spaceName().default(DEFAULT_USER).describe('Whose memory: a person, customer or project.'),
  agent_id: spaceName().default('').describe('Narrows the space to one agent.'),
  run_id: spaceName().default('').describe('Narrows the space to one run.'),
};

export interface SpaceArguments {
  user_id: string;
  agent_id: string;
  run_id: string;
}

export const subject = () => key().describe('The key of the fact, such as state or bob_employer.');
export const question = () => text(LIMITS.question).describe('The question, in plain language.');
export const memoryId = () => id('The number shown as #id.');

export const metadata = () =>
  z
    .record(z.string(), z.unknown())
    .refine(
      (value) => Object.keys(value).length <= LIMITS.metadataEntries,
      `it has over ${LIMITS.metadataEntries} entries`,
    )
    .refine(
      (value) => JSON.stringify(value).length <= LIMITS.metadata,
      `it is over ${LIMITS.metadata} characters as JSON`,
    );

export const filter = () =>
  metadata().optional().describe('Only facts whose metadata has these values, as in {"category": "allergy"}.');

export const criticalCategories = () =>
  z.array(name()).max(50).optional().describe('Also show every current fact in these categories, such as allergy.');

export const cursor = () =>
  z
    .string()
    .refine((value) => /^\d{1,15}$/.test(value), 'it is not a cursor that this tool gave')
    .transform(Number)
    .optional()
    .describe('Where to continue, from the previous reply.');

const isoTime = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);

/** A time with no zone is in UTC. */
function toInstant(given: string, context: z.RefinementCtx): Instant {
  const time = given
    .trim()
    .toUpperCase()
    .replace(' ', 'T')
    .replace(/(T\d\d:\d\d)(?!:)/, '$1:00');
  const instant = Date.parse(/T[\d:.]+$/.test(time) ? `${time}Z` : time);
  const year = new Date(instant).getUTCFullYear();
  if (isoTime.safeParse(time).success && year >= 1000 && year <= 9999) return instant;
  context.addIssue({ code: 'custom', message: 'use ISO 8601, as in 2026-11-01 or 2026-11-01T09:30:00Z' });
  return z.NEVER;
}

export const instant = () => z.string().max(64).transform(toInstant);
