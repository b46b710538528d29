import { BarChart } from './bar-chart.tsx';

export function Breakdown({
  tools,
  actions,
}: {
  tools: { tool: string; calls: number }[];
  actions: Record<string, number>;
}) {
  return (
    <div className="columns">
      <BarChart title="Busiest tools" counts={tools.map(({ tool, calls }) => [tool, calls])} />
      <BarChart title="How facts were reconciled" counts={Object.entries(actions)} />
    </div>
  );
}
