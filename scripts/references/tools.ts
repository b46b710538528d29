import { TOOLS, type Tool } from '@vayl/runtime';
import { space } from '../../packages/runtime/src/arguments/fields.ts';

type Schema = Tool['schema'];

const SETS: Record<Tool['set'], string[]> = {
  memory: ['## Memory tools', 'Served over stdio and at `/mcp`.'],
  workspace: ['## Workspace tools', 'Served at `/api/mcp`. They also need a [grant](workspace.md#access).'],
  admin: ['## Admin tools', 'Not served over MCP.'],
};

const INTRODUCTION = `Every tool is served by [REST](http.md#rest) and by \`vayl call NAME JSON\`. Each needs a capability, which comes from the
caller's [role](access.md#roles). Its effect is \`read\`, \`write\` (nothing stored is lost) or \`destructive\` (it cannot be
undone). \`GET /v1/tools\` gives the full schemas, with their limits.

A tool that "takes a space" has these three arguments:`;

const SPACE = Object.entries(space).map(([name, field]) => ({
  name,
  schema: { type: 'string', default: field.parse(undefined), description: field.description ?? '' },
}));

const BY_NAME = TOOLS.toSorted((a, b) => (a.name < b.name ? -1 : 1));

export const toolsPage = (): string[] => [
  '# Tools',
  INTRODUCTION,
  SPACE.flatMap(({ name, schema }) => argument(name, schema, false)).join('\n'),
  ...Object.entries(SETS).flatMap(([set, opening]) => [
    ...opening,
    ...BY_NAME.filter((tool) => tool.set === set).flatMap(entry),
  ]),
];

function entry({ name, description, capability, effect, schema }: Tool): string[] {
  const takesSpace = SPACE.every((common) => {
    const own = schema.properties?.[common.name];
    return own?.description === common.schema.description && own.default === common.schema.default;
  });
  const own = argumentsOf(schema, takesSpace ? Object.keys(space) : []);
  return [
    `### \`${name}\``,
    // A line that is a JSON object is an example call.
    description.replace(/(\n\{.*\})+/g, '\n\n```json$&\n```\n').trim(),
    `Needs \`${capability}\`. Effect: \`${effect}\`.${takesSpace ? ' Takes a space.' : ''}`,
    own.join('\n'),
  ].filter(Boolean);
}

function argumentsOf({ properties = {}, required = [] }: Schema, except: string[] = []): string[] {
  return Object.entries(properties).flatMap(([name, schema]) =>
    except.includes(name) ? [] : argument(name, schema, required.includes(name)),
  );
}

function argument(name: string, schema: Schema, required: boolean): string[] {
  const fallback = schema.default !== undefined && `default \`${JSON.stringify(schema.default)}\``;
  const traits = [typeOf(schema), required && 'required', fallback].filter(Boolean).join('; ');
  const line = `- \`${name}\` (${traits})${schema.description ? `: ${schema.description}` : ''}`;
  return [line, ...argumentsOf(schema.items ?? schema).map((inner) => `  ${inner}`)];
}

function typeOf(schema: Schema): string {
  if (schema.enum) return schema.enum.map((value) => `\`${value}\``).join(', ');
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  if (Array.isArray(schema.anyOf)) return schema.anyOf.map(typeOf).join(' or ');
  return [schema.type ?? 'any JSON'].flat().join(' or ');
}
