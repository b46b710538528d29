import { isDeepStrictEqual } from 'node:util';
// The package's main file loads its parts in a way that a bundler cannot follow.
import {
  findNodeAtLocation,
  type Node,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
  stripComments,
} from 'jsonc-parser/lib/esm/main.js';
import { lineEnding } from './files.ts';
import { type Format, nested, type Path, valueAt } from './format.ts';

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

const lineOf = (text: string, offset: number): number => text.slice(0, offset).split(/\r\n|\r|\n/).length;
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';

function read(text: string): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, LENIENT);
  const [first] = errors;
  if (first)
    throw new Error(`line ${lineOf(text, first.offset)} is not valid JSON (${printParseErrorCode(first.error)})`);
  return value;
}

/** The library's own `modify` lays out the neighbouring lines afresh, and can part a comment from its setting. */
function splice(text: string, path: Path, value: unknown): string {
  const eol = lineEnding(text);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const shown = (json: unknown, indent: string): string =>
    JSON.stringify(json, null, unit).replaceAll('\n', eol + indent);
  const root = parseTree(text, [], LENIENT);
  if (!root) return `${text.trim() && text.trimEnd() + eol}${shown(nested(path, value), '')}${eol}`;

  let [node, depth]: [Node, number] = [root, 0];
  for (const step of path) {
    const child = findNodeAtLocation(node, [step]);
    if (!child) break;
    [node, depth] = [child, depth + 1];
  }
  const [step, ...rest] = path.slice(depth);
  const [indent, end] = [indentAt(text, node.offset), node.offset + node.length];
  if (step === undefined || node.type === 'null') {
    return text.slice(0, node.offset) + shown(nested(path.slice(depth), value), indent) + text.slice(end);
  }
  const wanted = typeof step === 'number' ? 'array' : 'object';
  if (node.type !== wanted) throw new Error(`line ${lineOf(text, node.offset)} must hold an ${wanted}`);

  const last = node.children?.at(-1);
  const from = last ? last.offset + last.length : node.offset + 1;
  const gap = text.slice(from, end - 1).trimEnd();
  const comma = last && !stripComments(gap).includes(',') ? ',' : '';
  const member = (wanted === 'object' ? `${JSON.stringify(step)}: ` : '') + shown(nested(rest, value), indent + unit);
  return `${text.slice(0, from)}${comma}${gap}${eol}${indent}${unit}${member}${eol}${indent}${text.slice(end - 1)}`;
}

/** JSON with comments and trailing commas. */
export const json: Format = {
  read,
  set(text, path, value) {
    const edited = splice(text, path, value);
    if (isDeepStrictEqual(valueAt(read(edited), path), value)) return edited;
    throw new Error(`a key on the way to ${path.join('.')} appears twice`);
  },
};
