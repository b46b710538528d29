import { distance } from 'fastest-levenshtein';
import type { z } from 'zod';
import { type Caller, DEFAULT_USER } from '../access/caller.ts';
import { invalid } from '../refusal.ts';
import type { Tool } from '../tool.ts';
import type { JsonSchema } from './json-schema.ts';
import { isBlank, tolerate } from './tolerate.ts';

export type Arguments = Record<string, unknown>;

const ISSUES_SHOWN = 5;
const LONGEST_NAME_SHOWN = 60;

export function parseArguments(tool: Tool, given: unknown, caller: Caller): Arguments {
  const args = tolerate(given ?? {}, tool.schema) as Arguments;
  if (tool.schema.properties?.user_id?.default === DEFAULT_USER && typeof args === 'object' && args !== null) {
    // A model often fills in the advertised default, which under a pin can only mean the pinned user.
    const unnamed = args.user_id === undefined || (caller.pinned && args.user_id === DEFAULT_USER);
    if (unnamed) args.user_id = caller.defaultUser;
  }
  const parsed = tool.input.safeParse(args, { reportInput: true });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.slice(0, ISSUES_SHOWN).map((issue) => describe(issue, tool.schema));
  throw invalid(`Invalid arguments for '${tool.name}': ${problems.join('; ')}.`);
}

/** A variable that came out empty must not erase the default user. */
export function refuseBlankUser(tool: Tool, given: unknown): void {
  if (tool.effect !== 'destructive' || !isBlank((given as Arguments | undefined)?.user_id)) return;
  throw invalid(
    `'${tool.name}' cannot be undone, so a blank user_id is refused. Name the user, as in {"user_id": "${DEFAULT_USER}"}.`,
  );
}

function describe(issue: z.core.$ZodIssue, root: JsonSchema): string {
  const schema = issue.path.reduce<JsonSchema | undefined>(
    (parent, step) => (typeof step === 'number' ? parent?.items : parent?.properties?.[String(step)]),
    root,
  );
  const path = issue.path.map((step) => String(step).slice(0, LONGEST_NAME_SHOWN)).join('.');
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys(schema?.properties ?? {});
    const name = (issue.keys[0] ?? '').slice(0, LONGEST_NAME_SHOWN);
    const meant = known.find((other) => distance(other, name.toLowerCase()) <= 2);
    const advice = meant
      ? `did you mean '${meant}'`
      : known.length > 0
        ? `it takes ${known.join(', ')}`
        : 'it takes none';
    return `unknown argument '${path ? `${path}.` : ''}${name}' (${advice})`;
  }
  const problem =
    issue.code === 'invalid_type' && issue.input === undefined ? 'is required' : `is not valid: ${issue.message}`;
  return `${path ? `'${path}'` : 'the argument object'} ${problem}${schema?.description ? ` (${schema.description.replace(/\.$/, '')})` : ''}`;
}
