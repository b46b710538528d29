import type { Verdicts } from './suite.ts';

export type Result = { suite: string; label: string; verdicts: Verdicts };

function figures(results: Result[]): string[] {
  return Object.keys(results[0]?.verdicts ?? {}).map((measure) => {
    const verdicts = results.flatMap((result) => result.verdicts[measure] ?? []);
    const count = verdicts.filter(Boolean).length;
    const share = verdicts.length === 0 ? 'n/a' : `${((100 * count) / verdicts.length).toFixed(1)}%`;
    return `${measure} ${share.padStart(6)} (${count}/${verdicts.length})`;
  });
}

function groups(results: Result[], field: 'suite' | 'label'): [string, Result[]][] {
  const names = new Set(results.map((result) => result[field]));
  return [...names].map((name) => [name, results.filter((result) => result[field] === name)]);
}

/** A total pools the verdicts of its lines, so a long line weighs more than a short one. */
export function formatTable(results: Result[]): string {
  const rows = groups(results, 'suite').flatMap(([suite, ofSuite]) => [
    ...groups(ofSuite, 'label').map(([label, ofLabel]) => [suite, label, ...figures(ofLabel)]),
    [suite, 'total', ...figures(ofSuite)],
  ]);
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(width(column)))
        .join('   ')
        .trimEnd(),
    )
    .join('\n');
}
