import { threeDigits } from '../load/measure.ts';
import { table } from '../load/table.ts';
import { CONTENDERS } from './contenders/index.ts';
import { type Cell, type Figures, merge, type Result, type Run } from './results.ts';
import { ROWS } from './rows.ts';

const placeOf = ({ contender }: Cell): number => CONTENDERS.findIndex(({ name }) => name === contender);
const sideOf = (cell: Cell) => CONTENDERS[placeOf(cell)]?.side;
const where = ({ row, size, clients, contender }: Cell): string[] => [row, threeDigits(size), `${clients}`, contender];
const distinct = (lines: string[]): string[] => [...new Set(lines)];

function inOrder(a: Cell, b: Cell): number {
  return (
    ROWS.indexOf(a.row) - ROWS.indexOf(b.row) || a.size - b.size || a.clients - b.clients || placeOf(a) - placeOf(b)
  );
}

function figureColumns({ perSecond, p50, p99, megabytes, model, count, wrong }: Figures): string[] {
  const { chatCalls, chatTokens, embedCalls, embedTokens } = model;
  return [perSecond, p50, p99, megabytes, chatCalls, chatTokens, embedCalls, embedTokens, count, wrong].map(
    threeDigits,
  );
}

/** How many times better than the best of the others, in throughput and in p50. Each may have its own best. */
function lead(ours: Figures, others: Result[]): string {
  const figures = others.flatMap((other) => other.figures ?? []);
  if (figures.length === 0) return 'not measured';
  const throughput = ours.perSecond / Math.max(...figures.map(({ perSecond }) => perSecond));
  const latency = Math.min(...figures.map(({ p50 }) => p50)) / ours.p50;
  return `${threeDigits(throughput)}× / ${threeDigits(latency)}×`;
}

function ratioRow(result: Result, all: Result[]): string[][] {
  const { figures, row } = result;
  if (!figures || sideOf(result) !== 'ours') return [];
  const alike = all.filter(({ size, clients }) => size === result.size && clients === result.clients);
  const peers = alike.filter((other) => other.row === row && sideOf(other) === 'peer');
  const speed = (peer: Result): number => peer.figures?.perSecond ?? 0;
  const [fastest] = peers.filter(speed).sort((a, b) => speed(b) - speed(a));
  const absent = peers.filter((peer) => !peer.figures).map(({ contender }) => contender);
  const against = [
    `${fastest?.contender ?? 'none'}${absent.length > 0 ? ` (without ${absent.join(', ')})` : ''}`,
    lead(figures, peers),
    lead(
      figures,
      peers.filter(({ contender }) => contender === 'original'),
    ),
  ];
  const floor = alike.find((other) => sideOf(other) === 'floor')?.figures;
  const share =
    floor && ['get', 'check'].includes(row) ? `${Math.round((100 * figures.perSecond) / floor.perSecond)}%` : '';
  return [[...where(result), ...(row === 'check' ? ['', '', ''] : against), share]];
}

function remark({ contender, size, row, figures, missing }: Result): string[] {
  const subject = `- ${contender} at ${threeDigits(size)} facts`;
  if (!figures) return [`${subject} has no figures: ${missing}.`];
  return figures.firstWrong
    ? [`${subject}, first wrong reply to ${row}: \`${figures.firstWrong.replace(/[\s`]+/g, ' ')}\``]
    : [];
}

export function progressLine(result: Result): string {
  const { contender, row, size, clients, figures, missing } = result;
  const cell = `${contender} ${row}, ${size} facts, ${clients} at once`;
  if (!figures) return `${cell}: ${missing}`;
  const [perSecond, p50, p99] = figureColumns(figures);
  const wrong = figures.wrong > 0 ? `, ${figures.wrong} wrong (${figures.firstWrong})` : '';
  return `${cell}: ${perSecond}/s, p50 ${p50} ms, p99 ${p99} ms, ${figures.count} right${wrong}`;
}

const WHERE = ['Row', 'Facts', 'Clients', 'Contender'];
const FIGURES = [
  'Per second',
  'p50 ms',
  'p99 ms',
  'MB',
  'Chat calls',
  'Chat tokens',
  'Embed calls',
  'Embed tokens',
  'Right',
  'Wrong',
];
const RATIOS = ['Fastest peer', 'Against the fastest', 'Against the original', 'Of the floor'];

/** The whole report, in Markdown. */
export function report(runs: Run[]): string {
  const all = merge(runs).sort(inOrder);
  const contenders = CONTENDERS.flatMap(({ name, about }) => {
    const fills = all.flatMap(({ contender, size, figures }) =>
      contender === name && figures ? `${threeDigits(size)} in ${threeDigits(figures.fillSeconds)} s` : [],
    );
    if (!all.some(({ contender }) => contender === name)) return [];
    return `- **${name}**: ${about}${fills.length > 0 ? ` Stored ${distinct(fills).join(', ')}.` : ''}`;
  });
  return [
    distinct(runs.map(({ setting }) => setting)).join('\n\n'),
    contenders.join('\n'),
    'Model calls and tokens are for one operation. For a peer that only appends, `supersede` stores the new statement and leaves the old one current.',
    table(
      [...WHERE, ...FIGURES],
      all.map((one) => [...where(one), ...(one.figures ? figureColumns(one.figures) : ['see below'])]),
    ),
    distinct(all.flatMap(remark)).join('\n'),
    'Ratios are throughput / p50, and above 1 ours is faster. The share of the floor is of its throughput.',
    table(
      [...WHERE, ...RATIOS],
      all.flatMap((one) => ratioRow(one, all)),
    ),
  ]
    .filter(Boolean)
    .join('\n\n');
}
