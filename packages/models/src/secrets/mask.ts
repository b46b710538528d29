import { MASK } from './finding.ts';
import { findPatternSecrets } from './patterns.ts';

/** Every vendor's token holds such a run and prose does not, so most texts need no rule set. */
const TOKEN_RUN = /(?<![\w+/=.-])[\w+/=.-]{20}/;
const PASSWORD_CUE = /:\/\/|pass(?:word|wd|phrase)|authorization/i;

/** The text with each secret replaced by `[masked]`, and the kinds of secret that were found. */
export async function maskSecrets(text: string): Promise<{ text: string; masked: string[] }> {
  const hasToken = TOKEN_RUN.test(text);
  if (!hasToken && !PASSWORD_CUE.test(text)) return { text, masked: [] };

  const vendors = hasToken ? await (await import('./secretlint.ts')).findVendorSecrets(text) : [];
  const findings = [...vendors, ...findPatternSecrets(text)].sort((a, b) => a.start - b.start);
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
  return { text: safe + text.slice(position), masked: [...kinds] };
}
