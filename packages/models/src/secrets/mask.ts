import { type Finding, MASK } from './finding.ts';
import { findPatternSecrets } from './patterns.ts';

export { MASK };

/** Every vendor's token holds such a run and prose does not, so most texts need no rule set. */
const TOKEN_RUN = /(?<![\w+/=.-])[\w+/=.-]{20}/;
const PASSWORD_CUE = /:\/\/|pass(?:word|wd|phrase)|authorization/i;

interface Masked {
  /** With each secret replaced by `[masked]`. */
  text: string;
  /** The kinds of secret that were found. */
  masked: string[];
  secrets: string[];
}

/** `name` is the JSON key that the text stands under, which may be all that marks it as a secret. */
export async function maskSecrets(text: string, name = ''): Promise<Masked> {
  const hasToken = TOKEN_RUN.test(text);
  if (!hasToken && !PASSWORD_CUE.test(text) && !PASSWORD_CUE.test(name)) return { text, masked: [], secrets: [] };

  const vendors = hasToken ? await (await import('./secretlint.ts')).findVendorSecrets(text) : [];
  const findings = [...vendors, ...findUnder(name, text)].sort((a, b) => a.start - b.start);
  const kinds = new Set<string>();
  let safe = '';
  let position = 0;
  for (const { kind, start, end } of findings) {
    if (start >= position) {
      safe += text.slice(position, start) + MASK;
      kinds.add(kind);
    }
    position = Math.max(position, end);
  }
  const secrets = findings.map(({ start, end }) => text.slice(start, end));
  return { text: safe + text.slice(position), masked: [...kinds], secrets };
}

function findUnder(name: string, text: string): Finding[] {
  const lead = `"${name}": "`;
  return findPatternSecrets(`${lead}${text}"`)
    .map(({ kind, start, end }) => ({ kind, start: start - lead.length, end: end - lead.length }))
    .filter(({ start }) => start >= 0);
}
