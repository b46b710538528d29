/** The value of one sample, named with its labels as in `vayl_sweep_backlog{sweep="embedding"}`. */
export async function metric(url: string, sample: string): Promise<number | undefined> {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split('\n');
  const line = lines.find((candidate) => candidate.startsWith(`${sample} `));
  return line === undefined ? undefined : Number(line.slice(sample.length));
}
