import { linkKey, toKey } from '@vayl/memory/names';
import type { Fact } from '../api/types.ts';

export interface GraphNode {
  label: string;
  /** The key of the thing that it stands for, if facts are about it. Otherwise it is a plain value. */
  entity: string | null;
  column: number;
  row: number;
}

export interface GraphEdge {
  fact: Fact;
  relation: string;
  from: GraphNode;
  to: GraphNode;
  /** Where its label goes. No two edges of a column share one, so labels never overlap. */
  row: number;
}

export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
  rows: number;
  columns: number;
  /** Whether facts within reach were left out. */
  cut: boolean;
}

const MOST_EDGES = 150;
/** No name has this key. */
const USER = ' ';

function relationOf({ subject, entity, scope }: Fact): string {
  const relation = `_${subject}_`.replace(entity ? `_${toKey(entity)}_` : '', '_');
  const words = relation.replaceAll('_', ' ').trim() || subject;
  return scope === 'global' ? words : `${words} (${scope})`;
}

function byEntity(facts: Fact[]): Map<string, Fact[]> {
  return Map.groupBy(facts, ({ entity }) => (entity === null ? USER : linkKey(entity)));
}

/**
 * Lays facts out from left to right: a fact leads from its entity to its value, and on from there if that value is
 * another fact's entity. Each thing is opened once. With `start`, only what that entity leads to is shown.
 */
export function layOut(facts: Fact[], user: string, start: string | null): Graph {
  const about = byEntity(facts);
  const graph: Graph = { nodes: [], edges: [], rows: 0, columns: 0, cut: false };
  const opened = new Map<string, GraphNode>();
  let room = MOST_EDGES;

  function place(key: string, label: string, column: number): GraphNode {
    const node = { label, entity: about.has(key) ? key : null, column, row: graph.rows };
    graph.nodes.push(node);
    graph.columns = Math.max(graph.columns, column + 1);
    const leaving = opened.has(key) ? [] : (about.get(key) ?? []);
    if (leaving.length > 0) opened.set(key, node);

    const rows: number[] = [];
    for (const fact of leaving) {
      graph.cut ||= room-- <= 0;
      if (graph.cut) break;
      const met = opened.get(linkKey(fact.value));
      // An edge joins a thing in the next column. One drawn elsewhere is repeated, so that no edge runs backwards.
      const joins = met?.column === column + 1;
      const to = met && joins ? met : place(linkKey(fact.value), fact.value, column + 1);
      const row = joins ? graph.rows++ : to.row;
      graph.edges.push({ fact, relation: relationOf(fact), from: node, to, row });
      rows.push(row);
    }
    node.row = rows.length > 0 ? (Math.min(...rows) + Math.max(...rows)) / 2 : graph.rows++;
    return node;
  }

  // Chains begin at what nothing points to. Whatever is left after those is on a cycle.
  const values = new Set(facts.map(({ value }) => linkKey(value)));
  const links = (key: string): number => about.get(key)?.filter(({ value }) => about.has(linkKey(value))).length ?? 0;
  const roots = [...about.keys()].sort((a, b) => Number(values.has(a)) - Number(values.has(b)) || links(b) - links(a));
  for (const key of start !== null && about.has(start) ? [start] : roots) {
    if (opened.has(key)) continue;
    graph.cut ||= room <= 0;
    if (graph.cut) break;
    place(key, about.get(key)?.[0]?.entity ?? user, 0);
    graph.rows += 0.4;
  }
  return graph;
}
