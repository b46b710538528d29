import type { Selection } from '../facts/with-history.tsx';
import type { Graph, GraphEdge, GraphNode } from './layout.ts';

const [NODE, BEND, LABEL, JOIN, ROW] = [118, 30, 104, 16, 44];
const COLUMN = NODE + BEND + LABEL + JOIN;

const left = ({ column }: GraphNode): number => column * COLUMN;
const middle = ({ row }: { row: number }): number => (row + 0.5) * ROW;
const curve = (x: number, y: number, width: number, toY: number): string =>
  `C${x + width / 2},${y} ${x + width / 2},${toY} ${x + width},${toY}`;

function pathOf(edge: GraphEdge): string {
  const [x, y, level] = [left(edge.from) + NODE, middle(edge.from), middle(edge)];
  const joining = curve(x + BEND + LABEL, level, JOIN, middle(edge.to));
  return `M${x},${y} ${curve(x, y, BEND, level)} h${LABEL} ${joining} m-6,-4 l6,4 l-6,4`;
}

export function GraphView({
  graph,
  onStart,
  selected,
  select,
}: { graph: Graph; onStart(entity: string): void } & Selection) {
  const { nodes, edges, rows, columns } = graph;
  return (
    <figure className="card graph" aria-label="Linked facts">
      {/* biome-ignore lint/a11y/noSvgWithoutTitle: the figure names it, and a title would show on every hover */}
      <svg width={(columns - 1) * COLUMN + NODE} height={rows * ROW}>
        {edges.map((edge) => (
          <path
            key={edge.fact.id}
            d={pathOf(edge)}
            className={edge.fact.subject === selected ? 'selected' : undefined}
          />
        ))}
        {nodes.map((node) => {
          const { label, entity, column, row } = node;
          return (
            <foreignObject key={`${column} ${row}`} x={left(node)} y={row * ROW} width={NODE} height={ROW}>
              {entity === null ? (
                <bdi className="node" title={label}>
                  <span className="clamp">{label}</span>
                </bdi>
              ) : (
                <button type="button" className="node" title={`Start from ${label}`} onClick={() => onStart(entity)}>
                  <span className="clamp">{label}</span>
                </button>
              )}
            </foreignObject>
          );
        })}
        {edges.map(({ fact, relation, from, to, row }) => (
          <foreignObject key={fact.id} x={left(from) + NODE + BEND} y={row * ROW} width={LABEL} height={ROW}>
            <button
              type="button"
              className="relation"
              aria-label={`${from.label}, ${relation}: ${to.label}`}
              title={`History of ${fact.subject}`}
              onClick={() => select(fact.subject)}
            >
              <span className="clamp">{relation}</span>
            </button>
          </foreignObject>
        ))}
      </svg>
    </figure>
  );
}
