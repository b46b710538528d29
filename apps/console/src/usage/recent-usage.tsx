import { useState } from 'react';
import { useTool } from '../api/calls.ts';
import { Card } from '../ui/card.tsx';
import { Choice } from '../ui/choice.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { Breakdown } from './breakdown.tsx';
import { ColumnChart } from './column-chart.tsx';
import { Figures } from './figures.tsx';

const HOUR = 3_600_000;
const PERIODS = {
  '24 hours': { interval: 'hour', step: HOUR, steps: 24 },
  '7 days': { interval: 'day', step: 24 * HOUR, steps: 7 },
  '30 days': { interval: 'day', step: 24 * HOUR, steps: 30 },
} as const;
const SERIES = { Calls: 'calls', Errors: 'errors', Changes: 'actions', Unanswered: 'unanswered' } as const;

// The server counts days in UTC.
const LABELS = {
  hour: new Intl.DateTimeFormat(undefined, { timeStyle: 'short' }),
  day: new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' }),
};

const names = <Options extends object>(options: Options) => Object.keys(options) as (keyof Options)[];

export function RecentUsage() {
  const [period, setPeriod] = useState<keyof typeof PERIODS>('24 hours');
  const [shown, setShown] = useState<keyof typeof SERIES>('Calls');
  const { interval, step, steps } = PERIODS[period];
  const since = new Date((Math.floor(Date.now() / step) - steps + 1) * step).toISOString();

  return (
    <>
      <Choice label="Period" options={names(PERIODS)} value={period} onChange={setPeriod} />
      <Loaded query={useTool('query_analytics', { since, interval })}>
        {({ totals, series, tools, actions }) => (
          <>
            <Figures
              figures={{
                Calls: totals.calls,
                Errors: totals.errors,
                'Mean latency, ms': totals.mean_latency_ms,
                'Model tokens': totals.input_tokens === null ? null : totals.input_tokens + (totals.output_tokens ?? 0),
              }}
            />
            <Card
              title={`${shown} by ${interval}`}
              action={<Choice label="Series" options={names(SERIES)} value={shown} onChange={setShown} />}
            >
              <ColumnChart
                name={shown}
                points={series.map((point) => ({
                  at: point.at,
                  label: LABELS[interval].format(new Date(point.at)),
                  value: point[SERIES[shown]],
                }))}
              />
            </Card>
            <Breakdown tools={tools} actions={actions} />
          </>
        )}
      </Loaded>
    </>
  );
}
