import { asText } from '../fields.ts';
import { BadFile } from '../text-file.ts';

type Item = Record<string, unknown>;

/** An entity or relation of the reference MCP memory server, or a relation of Mem0's graph. */
export const isGraphItem = (item: Item): boolean =>
  Array.isArray(item.observations) || 'relationType' in item || ('relationship' in item && 'source' in item);

/** Relations are list items, since the graph lets an entity have several of one type. Observations become notes. */
export function graphRecords(item: Item, line: number): object[] {
  const entity = item.name ?? item.from ?? item.source;
  if (!entity) throw new BadFile(line, 'it does not name its entity.');
  if (!Array.isArray(item.observations)) {
    const value = item.to ?? item.target ?? item.destination;
    return [{ entity, subject: item.relationType ?? item.relationship, value, op: 'add' }];
  }
  const type = item.entityType ? [{ entity, subject: 'type', value: item.entityType }] : [];
  const observed = item.observations.filter((text) => asText(text).trim() !== '');
  return [...type, ...observed.map((text) => ({ entity, text, verbatim: true }))];
}
